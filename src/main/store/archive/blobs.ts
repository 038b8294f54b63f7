export const blobOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer =>
  Buffer.from(buffer, byteOffset, byteLength)

/** A blob's bytes in a buffer of their own, where numbers of any width may begin. */
export const bytesOf = (blob: Uint8Array): ArrayBuffer => new Uint8Array(blob).buffer
