import type { ColumnMetaData, Compressors, SchemaElement } from "hyparquet";
import { decompressPage } from "hyparquet/src/datapage.js";
import { getMaxDefinitionLevel, getMaxRepetitionLevel, getSchemaPath } from "hyparquet/src/schema.js";
import { deserializeTCompactProtocol, readVarInt } from "hyparquet/src/thrift.js";
import { LIMITS } from "@/lib/api/limits";

interface Reader {
  view: DataView;
  offset: number;
}

/** Writers pad the last run of a page. */
const PADDING = 65_536;
const [PLAIN_DICTIONARY, RLE, RLE_DICTIONARY] = [2, 3, 8];

function readerOf(bytes: Uint8Array): Reader {
  return { view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length), offset: 0 };
}

function sizeWithin(value: unknown, most: number): number {
  if (typeof value === "number" && value >= 0 && value <= most) return value;
  throw new Error("a page has an impossible size");
}

/** Follows run-length encoded values of this many bits, without storing them. */
function checkRuns(reader: Reader, bits: number, values: number): void {
  for (let seen = 0; seen < values && reader.offset < reader.view.byteLength; ) {
    const header = readVarInt(reader);
    const length = sizeWithin(header & 1 ? (header >>> 1) * 8 : header >>> 1, values + PADDING);
    reader.offset += header & 1 ? (length / 8) * bits : Math.ceil(bits / 8);
    seen += length;
  }
}

function checkValues(reader: Reader, encoding: unknown, values: number): void {
  if (encoding === RLE) checkRuns({ ...reader, offset: reader.offset + 4 }, 1, values);
  if ((encoding === PLAIN_DICTIONARY || encoding === RLE_DICTIONARY) && reader.offset < reader.view.byteLength) {
    checkRuns({ ...reader, offset: reader.offset + 1 }, reader.view.getUint8(reader.offset), values);
  }
}

/**
 * hyparquet trusts the sizes within a column, so that one damaged byte can keep it busy for ever. This checks them first.
 * Fields go by their numbers in Parquet's Thrift definition.
 */
export function checkPages(
  file: ArrayBuffer,
  schema: SchemaElement[],
  chunk: ColumnMetaData,
  codecs: Compressors,
): void {
  const path = getSchemaPath(schema, chunk.path_in_schema);
  const levelBits = [getMaxRepetitionLevel(path), getMaxDefinitionLevel(path)].map((level) => 32 - Math.clz32(level));
  const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  const bytes = new Uint8Array(file, start, Number(chunk.total_compressed_size));
  for (const reader = readerOf(bytes); reader.offset < bytes.length - 1; ) {
    const header = deserializeTCompactProtocol(reader);
    const { field_2: unpackedSize, field_3: packedSize, field_5: v1, field_7: dictionary, field_8: v2 } = header;
    const packed = bytes.subarray(reader.offset, reader.offset + sizeWithin(packedSize, bytes.length));
    reader.offset += packed.length;
    if (dictionary) sizeWithin(dictionary.field_1, LIMITS.file_bytes);
    if (!v1 && !v2) continue;
    const values = sizeWithin((v1 ?? v2).field_1, Number(chunk.num_values));
    const page = readerOf(v1 ? decompressPage(packed, unpackedSize, chunk.codec, codecs) : packed);
    for (const [kind, bits] of levelBits.entries()) {
      const prefix = v1 && bits > 0 ? 4 : 0;
      const length = v1 ? prefix && page.view.getUint32(page.offset, true) : [v2.field_6, v2.field_5][kind];
      if (bits > 0) checkRuns({ ...page, offset: page.offset + prefix }, bits, values);
      page.offset += prefix + sizeWithin(length, page.view.byteLength);
    }
    if (v1) checkValues(page, v1.field_2, values);
    else {
      const [rest, restSize] = [packed.subarray(page.offset), unpackedSize - page.offset];
      const data = v2.field_7 === false || restSize === 0 ? rest : decompressPage(rest, restSize, chunk.codec, codecs);
      checkValues(readerOf(data), v2.field_4, values - sizeWithin(v2.field_2 ?? 0, values));
    }
  }
}
