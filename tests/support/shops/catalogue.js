const BRANDS = ['Alder', 'Borvik', 'Corrin', 'Dunmore', 'Elstad']
const MODELS =
  'Arc Brio Cove Dune Echo Fjord Glen Halo Isle Juno Kite Loft Mesa Nook Opal Pike Quay Reed Sage Tarn'.split(' ')

/** Numbers from 0 to 1, the same for the same text. */
export function randomOf(seed) {
  let state = [...seed].reduce((sum, char) => Math.imul(sum, 31) + char.codePointAt(0), 7)
  return () => {
    state = (state + 0x9e3779b9) | 0
    const mixed = Math.imul(state ^ (state >>> 16), 0x45d9f3b)
    return (Math.imul(mixed ^ (mixed >>> 15), 0x45d9f3b) >>> 0) / 2 ** 32
  }
}

export const shuffled = (list, random) =>
  list
    .map((each) => [random(), each])
    .sort(([a], [b]) => a - b)
    .map(([, each]) => each)

export const trailOf = (category) => (category ? [...trailOf(category.parent), category] : [])

/** The products of a category and of all below it. */
export const productsUnder = (category) => [...new Set([...category.own, ...category.children.flatMap(productsUnder)])]

/**
 * Makes up a shop's stock. A department is `[slug, name, what one product is called, how many, ...sub-departments]`.
 * One product in five is on sale, one in nine is also in a second category, and some lack a price, brand or spec.
 */
export function catalogueOf({ id, departments, specs, wholePrices, priceScale = 1 }) {
  const random = randomOf(id)
  const pick = (list) => list[Math.floor(random() * list.length)]
  const [categories, products] = [[], []]

  function addProduct(category, noun) {
    const number = 1001 + products.length
    const [maker, model] = [pick(BRANDS), `${pick(MODELS)} ${number - 900}`]
    const amount = (4 + random() ** 3 * 2400) * priceScale
    const price = random() < 0.05 ? null : wholePrices ? Math.round(amount) : Math.round(amount * 100) / 100
    const product = {
      id: number,
      name: `${maker} ${noun} ${model}`,
      slug: `${maker}-${category.slug}-${model}`.toLowerCase().replaceAll(' ', '-'),
      brand: random() < 0.1 ? null : maker,
      sku: `${maker.slice(0, 2).toUpperCase()}-${10_000 + Math.floor(random() * 89_999)}`,
      price,
      oldPrice: price && random() < 0.2 ? Math.ceil(price * 1.25) : null,
      isSoldOut: random() < 0.08,
      specs: shuffled(Object.entries(specs), random)
        .filter(() => random() < 0.8)
        .map(([key, [label, ...values]]) => ({ key, label, value: pick(values) })),
      categories: [category],
    }
    products.push(product)
    category.own.push(product)
  }

  function addCategory([slug, name, noun, count, ...below], parent) {
    const category = { id: 11 + categories.length, slug, name, parent, own: [] }
    categories.push(category)
    for (let made = 0; made < count; made++) addProduct(category, noun)
    category.children = below.map((each) => addCategory(each, category))
    return category
  }

  const tops = departments.map((each) => addCategory(each, null))
  const roomy = categories.filter(({ own }) => own.length > 5)
  for (const product of products.filter(() => random() < 0.11)) {
    const second = pick(roomy.filter((each) => trailOf(each)[0] !== trailOf(product.categories[0])[0]))
    product.categories.push(second)
    second.own.splice(Math.floor(random() * second.own.length), 0, product)
  }
  return { tops, categories, products, brands: BRANDS }
}
