/** A cache that keeps one result for each owner, for as long as the inputs stay the same. */
export function memo() {
  const results = new WeakMap();
  return (owner, inputs, compute) => {
    const known = results.get(owner);
    if (known?.inputs.every((input, index) => input === inputs[index])) return known.result;
    const result = compute();
    results.set(owner, { inputs, result });
    return result;
  };
}
