// Apart from the connection, so that the library's types do not need the optional packages.
export interface QueueAddress {
  /** Such as `redis://localhost:6379`. */
  readonly url: string;
  /** Keeps projects that share a Redis apart. The default is `tieout`. */
  readonly name?: string;
}
