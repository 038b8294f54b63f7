import { bodega } from './bodega.js'
import { bottega } from './bottega.js'
import { chandlery } from './chandlery.js'
import { feira } from './feira.js'
import { kissa } from './kissa.js'
import { maison } from './maison.js'
import { outfitter } from './outfitter.js'
import { samovar } from './samovar.js'
import { shopOf } from './shop.js'
import { targ } from './targ.js'
import { werkbank } from './werkbank.js'

export { productsUnder } from './catalogue.js'

const DESIGNS = [chandlery, samovar, werkbank, maison, kissa, bodega, targ, bottega, outfitter, feira]

export const SHOP_IDS = DESIGNS.map(({ id }) => id)

/** A synthetic shop by its id. Serve it with `serve(shop.handle)`. */
export const openShop = (id) => shopOf(DESIGNS.find((design) => design.id === id))
