/** An item's most telling terms, the heaviest first. An id is a hash of a stem, and the weights have length 1. */
export interface Terms {
  ids: Uint32Array
  weights: Float32Array
}

export const NO_TERMS: Terms = { ids: new Uint32Array(), weights: new Float32Array() }
