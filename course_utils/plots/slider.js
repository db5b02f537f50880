// Notebooks saved by different releases can share one page, so a change to the
// scene's format needs a new element name.
customElements.get("course-slider") || customElements.define("course-slider", class extends HTMLElement {
  async connectedCallback() {
    const box = this.parentElement, picture = box.querySelector(".course-picture");
    const inputs = [...box.querySelectorAll("input")];
    if (this.started) return;
    this.started = true;
    const bytes = Uint8Array.from(atob(this.dataset.scene.split(",")[1]), c => c.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    const scene = await new Response(unpacked).json();
    // A shadow root keeps this figure's SVG ids apart from those of the others.
    const overlay = document.createElement("div"), root = overlay.attachShadow({mode: "open"});
    root.innerHTML = `<svg viewBox="${scene.box}" width="100%" height="100%" display="block" aria-hidden="true">${scene.shared}<g></g></svg>`;
    const paint = () => {
      let index = 0;
      inputs.forEach((input, i) => {
        const text = scene.values[i][input.value];
        index = index * scene.values[i].length + input.valueAsNumber;
        input.nextElementSibling.textContent = input.ariaValueText = text;
      });
      root.firstChild.lastChild.innerHTML = scene.layers[index];
      box.querySelector(".course-readout").textContent = scene.readouts[index];
    };
    picture.querySelector("img").src = this.dataset.background;
    picture.querySelector("div")?.remove();
    picture.append(overlay);
    box.querySelector(".course-asleep")?.remove();
    box.addEventListener("input", paint);
    paint();
    inputs.forEach(input => input.disabled = false);
  }
});
