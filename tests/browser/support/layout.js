/** Measures the scene on the page. Labels that are not yet lit count too. */
async () => {
  const scene = document.querySelector(".scene");
  // An observer's first report comes with the next real frame, after those of older observers.
  await new Promise((resolve) => new ResizeObserver(resolve).observe(scene));

  const labels = [];
  const walker = document.createTreeWalker(scene, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentElement } = walker.currentNode;
    if (!data.trim()) continue;
    const range = new Range();
    range.selectNode(walker.currentNode);
    const { left, right, top, bottom, height } = range.getBoundingClientRect();
    const matrix = parentElement.getScreenCTM?.() ?? new DOMMatrix();
    labels.push({
      text: data.trim(),
      owner: parentElement.closest("text") ?? parentElement,
      size: Number.parseFloat(getComputedStyle(parentElement).fontSize) * Math.hypot(matrix.a, matrix.b),
      // A line's box is taller than its letters.
      box: { left, right, top: top + 0.1 * height, bottom: bottom - 0.1 * height },
    });
  }

  const boxOf = (element) => element.getBoundingClientRect();
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const within = (a, b) =>
    a.left >= b.left - 1 && a.right <= b.right + 1 && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
  const shapes = [...scene.querySelectorAll(".notice, .mouse, .node > rect:first-child")];
  const things = [
    ...labels,
    ...shapes.map((owner) => ({ text: owner.classList[0] ?? "node", owner, box: boxOf(owner) })),
  ];
  // The alarm and the notice that none will come are never shown together.
  const exclusive = (a, b) => a.closest("[data-place=palace] .signal") && b.closest("[data-place=lost]");
  const clashes = labels.flatMap((label) => {
    const frame = label.owner.parentElement.querySelector(":scope > .notice, :scope.node > rect");
    const holder = frame && !label.owner.matches(".tag") ? frame : scene;
    const met = things.filter(
      ({ owner, box }) =>
        owner !== label.owner &&
        owner !== frame &&
        meet(label.box, box) &&
        !exclusive(label.owner, owner) &&
        !exclusive(owner, label.owner),
    );
    // A marble may have rolled out of the picture.
    const inside = label.owner.closest("[data-marble]") || within(label.box, boxOf(holder));
    return [
      ...met.map(({ text }) => `${label.text} meets ${text}`),
      ...(inside ? [] : [`${label.text} sticks out`]),
    ];
  });

  const page = document.documentElement;
  const sight = { left: 0, top: 0, right: page.clientWidth, bottom: innerHeight };
  return {
    smallest: Math.min(99, ...labels.map(({ size }) => size)),
    clashes,
    sideways: page.scrollWidth > page.clientWidth,
    hidden: [".scene", ".hint", ".next"].filter((selector) =>
      [...document.querySelectorAll(selector)].some((element) => !within(boxOf(element), sight)),
    ),
  };
};
