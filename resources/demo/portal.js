const main = document.querySelector('main')
const made = (name, properties, ...children) => {
  const element = Object.assign(document.createElement(name), properties)
  element.append(...children)
  return element
}
const timeOf = ({ issued }) => {
  const date = new Date(issued * 1000)
  return made('time', { dateTime: date.toISOString() }, date.toUTCString().slice(5, 16))
}
const read = async (path) => (await fetch(`/portal/api/bulletins${path}`)).json()

async function showList(query) {
  const { bulletins, nextCursor } = await read(query)
  for (const each of bulletins) {
    const heading = made('h2', {}, made('a', { href: each.url }, each.headline))
    main.append(made('article', { className: 'card bulletin' }, heading, timeOf(each)))
  }
  if (!nextCursor) return
  const more = made('button', { className: 'more' }, 'Load more')
  more.onclick = () => {
    more.remove()
    showList(`?cursor=${nextCursor}`)
  }
  main.append(more)
}

async function showOne(id) {
  const bulletin = await read(`/${id}`)
  const body = made('div', { className: 'body', innerHTML: bulletin.body })
  main.append(made('article', { className: 'card' }, made('h1', {}, bulletin.headline), timeOf(bulletin), body))
}

const id = /\d+$/.exec(location.pathname)?.[0]
if (id) showOne(id)
else showList('')
