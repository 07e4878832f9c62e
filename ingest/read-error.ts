/** A fault of the file that its owner can act on. */
export class ReadError extends Error {
  override name = "ReadError";

  constructor(cause: string, place?: string) {
    super(place ? `${cause} (at ${place})` : cause);
  }
}

/** The file may be fine, but is past one of `LIMITS`. */
export class LimitError extends ReadError {
  override name = "LimitError";
}

/** The file is sound but holds no result. It is refused when it is sent alone, and passed over in a folder. */
export class NoResultError extends ReadError {
  override name = "NoResultError";
  /** It has named numbers, which a person may know to be results. */
  hasFields = false;

  constructor(
    /** A noun to count it by, such as "image". */
    readonly kind: string,
    cause: string,
    place?: string,
  ) {
    super(cause, place);
  }

  withFields(hasFields: boolean): this {
    return Object.assign(this, { hasFields });
  }
}

/** A reader failed where it should have read the file or refused it. */
export class ReaderBug extends ReadError {
  override name = "ReaderBug";
}
