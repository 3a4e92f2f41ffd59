// Returns how many visible characters have an author's colour or background, and how many of
// those have a contrast of 3:1 in both themes. A pair that the author set together is left out.
(() => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (layers) => {
    for (const color of layers) {
      canvas.fillStyle = color;
      canvas.fillRect(0, 0, 1, 1);
    }
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((v) => (v /= 255) <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const isOwn = (value) => !/^(|inherit|initial|unset|currentcolor|transparent|none)$/i.test(value);
  const setsText = (e) => isOwn(e.style.color);
  const setsBackground = (e) => isOwn(e.style.backgroundColor) || isOwn(e.style.backgroundImage) || e.hasAttribute("bgcolor");
  const isCompleted = (e) => /(^|;)color:#(000000|ffffff)$/.test(e.getAttribute("style"));

  const runs = [];
  for (const post of document.querySelectorAll(".feedhtml")) {
    for (const walker = document.createTreeWalker(post, NodeFilter.SHOW_TEXT); walker.nextNode();) {
      const element = walker.currentNode.parentElement, around = [];
      for (let e = element; e !== post; e = e.parentElement) around.push(e);
      const text = around.find(setsText), background = around.find(setsBackground);
      if (!(text || background) || (text === background && !isCompleted(text)) || !element.checkVisibility() || element.closest(".feedhtml-notice")) continue;
      runs.push({ element, around: [post, ...around.reverse()], length: walker.currentNode.data.replace(/\s/g, "").length, readable: true });
    }
  }
  for (const [scheme, page] of [["light", "#fff"], ["dark", "#1b1c1f"]]) {
    document.documentElement.style.colorScheme = scheme;
    for (const run of runs) {
      const backgrounds = [page, ...run.around.map((e) => getComputedStyle(e).backgroundColor)];
      const [background, text] = [luminance(backgrounds), luminance([...backgrounds, getComputedStyle(run.element).color])];
      run.readable &&= Math.max(background, text) / Math.min(background, text) >= 3;
    }
  }
  const count = (some) => some.reduce((sum, run) => sum + run.length, 0);
  return [count(runs), count(runs.filter((run) => run.readable))];
})()
