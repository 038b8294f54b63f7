import { html } from 'hono/html'
import { TIDES_PATH } from '../addresses'
import type { Edition, Html } from '../design'

/** Old markup on purpose: no classes, no links to the messages, and cells left open. It is practice for begin and end. */
export const noticesPage = ({
  paper,
}: Edition): Html => html`<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">
<HTML LANG="en-GB">
<HEAD><TITLE>Public notices | ${paper.name}</TITLE></HEAD>
<BODY BGCOLOR="#FBF8F1" TEXT="#1C2430" LINK="#14507A">
<CENTER>
<H1>Public notices</H1>
<P><A HREF="/">Back to the ${paper.name}</A> | <A HREF="${TIDES_PATH}">Tide table (PDF)</A></P>
<!-- notices -->
<TABLE WIDTH=640 BORDER=1 CELLPADDING=10 CELLSPACING=0>${paper.notices.map(
  ({ date, title, text }) => html`
<TR VALIGN=TOP>
  <TD NOWRAP BGCOLOR="#EFE8D8"><FONT SIZE=2>${date}</FONT>
  <TD><B>${title}</B><BR>${text}`,
)}
</TABLE>
<!-- /notices -->
<P><FONT SIZE=1>These notices are fiction, like the rest of the paper.</FONT></P>
</CENTER>
</BODY>
</HTML>`
