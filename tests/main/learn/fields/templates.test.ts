import { expect, test } from 'vitest'
import { learnField } from '../../../../src/main/learn/fields'
import { framed, scopeOf, THINGS, valueIn } from './pages'

const when = (test, text) => (test ? text : '')
const other = ({ at }, step = 1) => THINGS[(at + step) % THINGS.length]
const row = (label, value) => `<tr><td>${label}</td><td>${value}</td></tr>`
const offer = (t) => `<script type="application/ld+json">{"@type":"Product","name":"${t.name}","sku":"${t.code}",
  "brand":{"@type":"Brand","name":"${t.maker}"},"offers":{"price":"${t.price.replace(',', '')}"}}</script>`
const unless = (missing, key) => (t) => (missing.includes(t.at) ? null : t[key])
const whole = (t) => `${10 + t.at * 7}`

test.each([
  ['a class', 'maker', (t) => `<h1>${t.name}</h1><p class="maker">${t.maker}</p>`, (t) => t.maker],
  [
    'a table whose rows vary',
    'x',
    (t) => `<table>${when(t.at % 3 === 1, row('Town', t.city))}${row('Maker', t.maker)}${row('Code', t.code)}</table>`,
    (t) => t.maker,
  ],
  [
    'a table whose rows vary only on unseen pages',
    'x',
    (t) => `<table>${when(t.at > 6, row('Town', t.city))}${row('Maker', t.maker)}${row('Code', t.code)}</table>`,
    (t) => t.maker,
  ],
  [
    'a row that some pages lack',
    'x',
    (t) => `<table>${when(![2, 7].includes(t.at), row('Maker', t.maker))}${row('Town', t.city)}</table>`,
    unless([2, 7], 'maker'),
  ],
  [
    'a row that most pages lack, among rows of one class',
    'x',
    (
      t,
    ) => `<ul>${when([0, 3, 8].includes(t.at), `<li><span class="k">Maker</span><span class="v">${t.maker}</span></li>`)}
      <li><span class="k">Town</span><span class="v">${t.city}</span></li></ul>`,
    unless([1, 2, 4, 5, 6, 7], 'maker'),
  ],
  [
    'an element that some pages lack, before one like it',
    'x',
    (t) =>
      `<div class="facts">${when(![2, 7].includes(t.at), `<div class="by">${t.maker}</div>`)}<div class="in">${t.city}</div></div>`,
    unless([2, 7], 'maker'),
  ],
  [
    'a price that is missing, above other things’ prices',
    'price',
    (t) => `<div class="product"><h1>${t.name}</h1>${when(t.at !== 7, `<b class="price">${t.price}</b>`)}</div>
      <div class="related"><div class="card"><a href="/p/2">${other(t).name}</a><b class="price">${other(t).price}</b></div></div>`,
    unless([7], 'price'),
  ],
  [
    'lines that only breaks part',
    'x',
    (t) =>
      `<td>${when(t.at % 2, `<b>Town:</b> ${t.city}<br>`)}<b>Maker:</b> ${t.at % 4 === 3 ? `<a href="/m">${t.maker}</a>` : t.maker}<br><b>Code:</b> ${t.code}</td>`,
    (t) => t.maker,
  ],
  [
    'a label in the value’s own text',
    'x',
    (t) => `<p>${when(t.at % 2, `Town: ${t.city}<br>`)}Maker: ${t.maker}<br>${when(t.at < 7, `Code: ${t.code}`)}</p>`,
    (t) => t.maker,
  ],
  [
    'a label that turns plural',
    'x',
    (t) => `<div><h4>Town:</h4><a href="/t">${t.city}</a></div>
      <div><h4>Maker${when(t.at > 6, 's')}:</h4><a href="/m">${t.maker}</a>${when(t.at > 6, ', <a href="/m">Aho</a>')}</div>`,
    (t) => t.maker,
  ],
  [
    'a label that begins another label',
    'x',
    (t) => `<dl>${when(t.at > 6, '<dt>Price per metre</dt><dd>9.99</dd>')}<dt>Price</dt><dd>${t.price}</dd></dl>`,
    (t) => t.price,
  ],
  [
    'a label that is a picture',
    'x',
    (t) =>
      `<table>${when(t.at % 2, row('<img src="t.gif" alt="Town">', t.city))}${row('<img src="m.gif" alt="Maker">', t.maker)}</table>`,
    (t) => t.maker,
  ],
  [
    'a label after the value',
    'x',
    (t) =>
      `<ul>${when(t.at % 2, '<li><b>2</b> doors</li>')}<li><b>${whole(t)}</b> drawers</li><li><b>4</b> legs</li></ul>`,
    whole,
  ],
  [
    'an icon beside the value',
    'x',
    (t) =>
      `<ul>${when(t.at % 2, `<li><i class="icon-pin"></i>${t.city}</li>`)}<li><i class="icon-tool"></i>${t.maker}</li></ul>`,
    (t) => t.maker,
  ],
  [
    'a column that moves',
    'x',
    (t) => `<table><tr>${when(t.at % 2, '<th>Town</th>')}<th>Maker</th><th>Code</th></tr>
      <tr>${when(t.at % 2, `<td>${t.city}</td>`)}<td>${t.maker}</td><td>${t.code}</td></tr></table>`,
    (t) => t.maker,
  ],
  [
    'a label that a second design marks up otherwise',
    'x',
    (t) =>
      [3, 8].includes(t.at)
        ? `<ul><li><strong>Maker - </strong>${t.maker}</li></ul>`
        : `<p class="m">Maker: ${t.maker}</p>`,
    (t) => t.maker,
  ],
  [
    'a marked page that is of the rarer design',
    'x',
    (t) =>
      t.at % 7
        ? `<p class="m">Maker: ${t.maker}</p><p>${t.city}</p>`
        : `<ul><li><strong>Maker - </strong>${t.maker}</li></ul>`,
    (t) => t.maker,
  ],
  [
    'a second line that other pages add',
    'x',
    (t) => `<table>${row('Town:', `${t.city}${when(t.at % 2, '<br>Old Market')}`)}${row('Code:', t.code)}</table>`,
    (t) => t.city,
  ],
  ['the middle of three parts', 'x', (t) => `<p class="line">${t.maker} / ${t.city} / ${t.code}</p>`, (t) => t.city],
  ['the start of a sentence', 'x', (t) => `<p class="line">${t.maker} makes it in ${t.city}.</p>`, (t) => t.maker],
  ['a number in a sentence', 'x', (t) => `<p>Only £${t.price} while stocks last</p>`, (t) => t.price],
  [
    'a date beside other words',
    'x',
    (t) => `<p class="meta">${t.maker} on ${t.day}, ${t.at} replies</p>`,
    (t) => t.day,
  ],
  [
    'a heading less its badge',
    'x',
    (t) => `<h1>${t.name} ${when(t.at % 3 === 0, '<span>New</span>')}</h1>`,
    (t) => t.name,
  ],
  ['the page’s title less the site’s', 'x', (t) => `<title>${t.name} - Corner Shop</title>`, (t) => t.name],
  ['an attribute', 'x', (t) => `<div class="item" data-code="${t.code}">${t.name}</div>`, (t) => t.code],
  ['a part of an attribute', 'x', (t) => `<a class="buy" href="/cart?add=${t.code}&amp;n=1">Buy</a>`, (t) => t.code],
  ['a meta tag', 'x', (t) => `<meta property="product:brand" content="${t.maker}">`, (t) => t.maker],
  ['a nested key of JSON-LD', 'brand', offer, (t) => t.maker],
  ['a script’s variable', 'x', (t) => `<script>var id = 7; var itemCode = '${t.code}';</script>`, (t) => t.code],
  [
    'a value that the menu has too',
    'x',
    (t) => `<ul class="makers">${THINGS.map(({ maker }) => `<li><a href="/m">${maker}</a></li>`).join('')}</ul>
      <div><h1>${t.name}</h1><span>${t.maker}</span></div>`,
    (t) => t.maker,
  ],
  [
    'a value that the menu has too, and that the samples all share',
    'x',
    (t) => `<ul class="makers">${THINGS.map(({ maker }) => `<li><a href="/m">${maker}</a></li>`).join('')}</ul>
      <div><h1>${t.name}</h1><span>${t.at > 5 ? t.maker : 'Holm'}</span></div>`,
    (t) => (t.at > 5 ? t.maker : 'Holm'),
  ],
  [
    'a price that equals the list price on the marked page',
    'price',
    (t) => `<p>List price: <span>${t.at ? other(t).price : t.price}</span></p><p>Price: <span>${t.price}</span></p>`,
    (t) => t.price,
  ],
  [
    'a price that has another class in a sale',
    'price',
    (t) =>
      `<h1>${t.name}</h1><div class="buy">${t.at % 4 === 3 ? `<s class="was">9,999.00</s><b class="price-sale">${t.price}</b>` : `<b class="price">${t.price}</b>`}</div>`,
    (t) => t.price,
  ],
  [
    'a price whose class is the old price’s in a sale',
    'price',
    (t) =>
      `${offer(t)}<h1>${t.name}</h1><div class="buy">${when(t.at % 4 === 3, '<s class="price">9,999.00</s>')}<b class="price">${t.price}</b></div>`,
    (t) => t.price,
  ],
  [
    'a design that no sample shows, but whose data is declared',
    'sku',
    (t) => `${offer(t)}<h1>${t.name}</h1>${t.at > 6 ? `<i>${t.code}</i>` : `<p class="code">${t.code}</p>`}`,
    (t) => t.code,
  ],
  [
    'a price whose fraction has an element of its own',
    'price',
    (t) =>
      `<p class="cost"><span class="sign">£</span><span class="whole">${whole(t)}</span>${when(t.at > 6, '<sup>.50</sup>')}</p>`,
    (t) => whole(t) + when(t.at > 6, '.50'),
  ],
  [
    'a price whose second class and whose picture come and go',
    'x',
    (t) => `<img src="${t.at % 3}stars.gif"><b class="price ${t.at % 2 ? 'plain' : 'sale'}">${t.price}</b>
      <div class="more"><img src="0stars.gif"><i class="plain">${other(t).price}</i></div>`,
    (t) => t.price,
  ],
  [
    'classes that a build makes',
    'x',
    (t) =>
      `${when(t.at % 2, `<div class="Town_text__9fK2a">${t.city}</div>`)}<div class="Maker_text__${t.at > 6 ? 'z81Qp' : 'a7Xk2'}">${t.maker}</div>`,
    (t) => t.maker,
  ],
  [
    'a hook for tests',
    'x',
    (t) =>
      `${when(t.at > 6, `<div class="css-1x2y">${t.city}</div>`)}<div class="css-1x2y" data-testid="vendor">${t.maker}</div>`,
    (t) => t.maker,
  ],
  [
    'an id with a running number',
    'x',
    (t) => `${when(t.at > 6, `<span>${t.city}</span>`)}<span id="ctl0${t.at}_lblMaker">${t.maker}</span>`,
    (t) => t.maker,
  ],
  [
    'a marked value that is unlike the others',
    'x',
    (t) => `<title>${t.at ? t.name : '300'}</title><h2>${t.at ? t.name : '300'}</h2><p>Holds 300 to ${whole(t)}0 g</p>`,
    (t) => (t.at ? t.name : '300'),
  ],
  [
    'table soup',
    'x',
    (t) => `<table><tr><td><font><b>${t.name}</b></font><table>${when(t.at % 2, '<tr><td colspan=3>Offer!')}
      <tr><td><font size=2>Maker</font><td>:<td><font size=2>${t.maker}</font><tr><td><font size=2>Town</font><td>:<td><font size=2>${t.city}</font></table></table>`,
    (t) => t.city,
  ],
  ...[
    ['tag', (old) => `<del><span class="amount">${old}</span></del>`],
    ['style', (old) => `<span class="amount" style="text-decoration: line-through">${old}</span>`],
    ['class', (old) => `<span class="old-price">Was <span class="amount">${old}</span></span>`],
    ['generated class', (old) => `<span class="Price_was__a8Xk2">${old}</span>`],
  ].map(([kind, struck]) => [
    `a price after one that a ${kind} strikes out`,
    'price',
    (t) =>
      `<div class="summary"><p class="price">${when(t.at % 4 === 3, struck('£9,000.00'))} <span class="amount">£${t.price}</span></p></div>`,
    (t) => `£${t.price}`,
  ]),
  [
    'a sale that only another product shows',
    'price',
    (t) => {
      const price = (now, isSale) =>
        `<p class="price">${when(isSale, '<del><span class="amount">£900.00</span></del>')}<span class="amount">£${now}</span></p>`
      return `<div class="summary">${price(t.price, t.at > 6)}</div><div class="related">${price('1.00', t.at === 2)}</div>`
    },
    (t) => `£${t.price}`,
  ],
  [
    'a sale on every page but the unseen ones',
    'price',
    (t) =>
      `<div class="buy">${t.at < 7 ? `<span class="old-price">Was <b class="price">£900.00</b></span><span class="special-price"><b class="price">£${t.price}</b></span>` : `<b class="price">£${t.price}</b>`}</div>`,
    (t) => `£${t.price}`,
  ],
  [
    'a list price that is the same by chance',
    'price',
    (t) =>
      `<table>${row('List price', `£${t.at % 3 ? other(t).price : t.price}`)}${row('Our price', `£${t.price}`)}</table>`,
    (t) => `£${t.price}`,
  ],
  [
    'a label that gains a word',
    'price',
    (t) =>
      `<table>${t.at % 4 === 3 ? row('List price:', '£900.00') + row('Sale price:', `£${t.price}`) : row('Price:', `£${t.price}`)}</table>`,
    (t) => `£${t.price}`,
  ],
  [
    'a longer label that begins alike',
    'x',
    (t) => `<table>${when(t.at > 6, row('Maker’s town:', t.city))}${row('Maker:', t.maker)}</table>`,
    (t) => t.maker,
  ],
  [
    'a label that is marked with its value',
    'x',
    (t) =>
      `<ul><li>Code: ${t.code}</li>${when(t.at % 2, `<li>Town: ${t.city}</li>`)}<li>Maker: ${t.maker}</li><li>New</li></ul>`,
    (t) => `Maker: ${t.maker}`,
  ],
  [
    'a line that only its unit tells',
    'x',
    (t) =>
      `<ul>${when(t.at % 2, `<li>${t.city}</li>`)}<li>${whole(t)} litres an hour</li>${when(t.at % 3, `<li>${t.maker}</li>`)}</ul>`,
    (t) => `${whole(t)} litres an hour`,
  ],
  [
    'a label after its value',
    'maker',
    (t) =>
      `<table id="credits">${when(t.at % 2, row(other(t).maker, 'Seller'))}${row(t.maker, 'Maker')}${when(t.at % 3, row(other(t, 2).maker, 'Carrier'))}</table>`,
    (t) => t.maker,
  ],
  [
    'a link that unseen pages leave out',
    'x',
    (t) =>
      `<table>${row('Maker:', `<font>${t.at > 6 ? t.maker : `<a href="/m">${t.maker}</a>`}</font>`)}${row('Town:', t.city)}</table>`,
    (t) => t.maker,
  ],
  [
    'words that only seem to be a label',
    'x',
    (t) =>
      `<div><span>More things made in ${t.at > 6 ? 'York' : 'Leeds'}</span><h2>${t.name}</h2></div><h2>Reviews</h2>`,
    (t) => t.name,
  ],
  [
    'a value that a menu has too, and that the samples share',
    'manufacturer',
    (
      t,
    ) => `<div><b>Brands</b>${['Holm', 'Vik', 'Bell', 'Quay', 'Arden'].map((name) => `<div><a href="/b">${name}</a></div>`).join('')}</div>
      <h1>${t.name}</h1><div class="by"><a href="/b">${t.at > 6 ? t.maker : 'Holm'}</a></div>`,
    (t) => (t.at > 6 ? t.maker : 'Holm'),
  ],
  [
    'a grade whose like have no figure',
    'x',
    (t) =>
      `<ul class="facts"><li>${1990 + t.at}</li><li>${['PG-13', 'R', 'PG'][t.at % 3]}</li><li>${whole(t)} min</li></ul>`,
    (t) => ['PG-13', 'R', 'PG'][t.at % 3],
  ],
  [
    'a telephone number among lines that shift',
    'x',
    (t) =>
      `<p class="contact">${t.maker}<br>${when(t.at > 6, 'Rear door<br>')}${t.city}<br>(555) 010-00${whole(t)}<br>Open daily</p>`,
    (t) => `(555) 010-00${whole(t)}`,
  ],
  [
    'a font’s size in place of a class',
    'x',
    (t) =>
      `${when(t.at > 6, '<p><font size=2>Offer!</font></p>')}<p><font size=4>${t.name}</font></p><p><font size=2>${t.city}</font></p>`,
    (t) => t.name,
  ],
  [
    'a class that tells the value’s state',
    'availability',
    (t) => `<p class="stock ${t.at > 6 ? 'unavailable">Sold out' : 'available">In stock'}</p>`,
    (t) => (t.at > 6 ? 'Sold out' : 'In stock'),
  ],
  [
    'a second design that only the page’s title bridges',
    'name',
    (t) =>
      `<title>${t.name} | Shop</title>${t.at % 3 === 2 ? `<table>${row(t.name, t.city)}</table>` : `<h1 class="name">${t.name}</h1>`}<p>Made by ${t.maker}</p>`,
    (t) => t.name,
  ],
  [
    'a price whose class changes',
    'price',
    (t) =>
      `<div class="box">${t.at % 3 === 2 ? '<span class="hot">' : '<span class="usual">'}${t.price} €</span><small>plus 4.95 €</small></div>`,
    (t) => t.price,
  ],
  [
    'a byline among lines that shift',
    'x',
    (t) =>
      `<div class="book"><h2>${t.name}</h2>${when(t.at % 3 === 1, `<div>${t.city} series</div>`)}<div>by ${t.maker}</div>${when(t.at % 2, '<div>Paperback</div>')}</div>`,
    (t) => `by ${t.maker}`,
  ],
  [
    'a regular price that comes first',
    'price',
    (t) =>
      `<div class="price">${when(t.at % 2, '<span>Reg. £900.00</span><br>')}<span>£${t.price}</span>${when(t.at % 3 === 1, '<br><span>after rebate</span>')}</div>`,
    (t) => `£${t.price}`,
  ],
  [
    'a sale that no sample shows, in a line after a label',
    'price',
    (t) =>
      `<p>${when(t.at % 2, `Town: ${t.city}<br>`)}Price: ${when(t.at > 6, '<s>£900.00</s>')} <b>£${t.price}</b><br>Code: ${t.code}</p>`,
    (t) => `£${t.price}`,
  ],
  [
    'a code whose separator goes with what follows it',
    'x',
    (t) => `<p class="small">Ref. ${t.code}${when(t.at < 7, ` · Made by ${t.maker}`)}</p>`,
    (t) => t.code,
  ],
])('one marked page is enough for %s', (_name, name, body, wanted) => {
  const scopes = THINGS.map((thing) => scopeOf(framed(body(thing))))
  const examples = [{ scope: scopes[0], at: { value: wanted(THINGS[0]) } }]
  const { rule, isVerified } = learnField({ name, examples, others: scopes.slice(1, 6) })
  // JSON-LD has no commas in its numbers.
  const plain = (value) => value?.replace(/,(?=\d{3})/, '') ?? null
  const values = scopes.map((scope) => plain(valueIn({}, rule, scope)))
  expect(values, JSON.stringify(rule)).toEqual(THINGS.map(wanted).map(plain))
  expect(isVerified).toBe(true)
})
