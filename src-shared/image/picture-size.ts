/** In pixels. A square of this size takes 256 MiB, and is copied several times on its way to a file. */
export const LONGEST_SIDE = 8192;
