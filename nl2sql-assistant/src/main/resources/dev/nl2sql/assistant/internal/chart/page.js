(() => {
  'use strict';

  const tip = document.body.appendChild(document.createElement('div'));
  tip.className = 'tip';
  tip.hidden = true;

  function showTip(handler, event, item, text) {
    tip.hidden = !text;
    if (text) {
      tip.textContent = text;
      const room = document.documentElement.clientWidth - tip.offsetWidth - 8;
      tip.style.left = Math.max(0, Math.min(event.clientX + 14, room)) + 'px';
      tip.style.top = Math.max(0, event.clientY - tip.offsetHeight - 10) + 'px';
    }
  }

  // Expressions are interpreted, since the page's policy forbids compiling them.
  async function render(spec, plot) {
    const runtime = vega.parse(vegaLite.compile(spec).spec, null, {ast: true});
    const options = {expr: vega.expressionInterpreter, renderer: 'svg', container: plot};
    const view = new vega.View(runtime, options).tooltip(showTip);
    await view.runAsync();
    return view;
  }

  // Axes and labels take a width that is known only once they are drawn.
  async function renderToFit(spec, plot) {
    const view = await render(spec, plot);
    const spare = plot.clientWidth - plot.querySelector('svg').width.baseVal.value;
    view.finalize();
    for (const panel of spec.vconcat || [spec]) {
      panel.width = Math.max(320, panel.width + spare);
    }
    return render(spec, plot);
  }

  for (const chart of document.querySelectorAll('.chart')) {
    const [plot, note, rows] = ['.plot', '.note', '.rows'].map(part => chart.querySelector(part));
    const buttons = [...chart.querySelectorAll('button')];
    if (buttons.length === 0) {
      continue;
    }
    let view = null;
    let queue = Promise.resolve();

    const show = async button => {
      const spec = button.dataset.spec;
      buttons.forEach(other => other.setAttribute('aria-pressed', other === button));
      view?.finalize();
      plot.replaceChildren();
      plot.hidden = !spec;
      rows.hidden = Boolean(spec) && !chart.classList.contains('keeps-table');
      note.textContent = button.dataset.note;
      try {
        view = spec ? await renderToFit(JSON.parse(spec), plot) : null;
      } catch (failure) {
        console.error(failure);
        note.textContent = chart.dataset.failure;
        rows.hidden = false;
      }
      note.hidden = !note.textContent;
      chart.dataset.shown = button.value;
    };

    for (const button of buttons) {
      button.addEventListener('click', () => (queue = queue.then(() => show(button))));
    }
    buttons[0].parentElement.hidden = false;
    chart.querySelector('[aria-pressed=true]').click();
  }
})();
