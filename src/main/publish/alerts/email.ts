import { escapeText, openTag, textElement } from '../markup'
import { type Alert, type Entry, restOf } from './alert'

const MUTED = { style: 'color:#666', dir: 'auto' }

const plainEntry = ({ heading, origin, detail, link }: Entry): string =>
  [heading, origin, detail, link].filter(Boolean).join('\n')

function htmlEntry({ heading, origin, detail, link }: Entry): string {
  const title = link ? textElement('a', heading, { href: link }) : escapeText(heading)
  return [
    openTag('div', { style: 'margin:0 0 16px' }),
    `${openTag('div', { style: 'font-weight:600', dir: 'auto' })}${title}</div>`,
    textElement('div', origin, MUTED),
    textElement('div', detail, { dir: 'auto' }),
    '</div>',
  ].join('')
}

/** It loads nothing from anywhere, so no site learns that it was read. */
export function emailOf(alert: Alert): { subject: string; text: string; html: string } {
  const { subject, entries } = alert
  const rest = restOf(alert, entries.length)
  const html = [
    '<!doctype html>',
    `<html><body>${openTag('div', { style: 'max-width:640px;font:15px/1.45 system-ui,sans-serif' })}`,
    ...entries.map(htmlEntry),
    textElement('p', rest, MUTED),
    '</div></body></html>',
  ]
  return {
    // A mail reader would decode a headline that is spelled like an encoded word.
    subject: subject.replaceAll('=?', '= ?'),
    text: `${[...entries.map(plainEntry), ...(rest ? [rest] : [])].join('\n\n')}\n`,
    html: html.join('\n'),
  }
}
