const specimens: object[] = [];

/**
 * Keeps one instance of a class that hot code uses and that is otherwise short-lived. When V8 collects the last one, it
 * discards all the code that it compiled for the class, and the next file is read at a fraction of the speed.
 */
export function keepShape(specimen: object): void {
  specimens.push(specimen);
}
