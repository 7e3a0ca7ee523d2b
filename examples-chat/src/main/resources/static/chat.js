// Whatever comes from the user, the database or a model is set as textContent, never as HTML.
'use strict';

const STAGES = {
  INTENT: 'Reading the question',
  RETRIEVAL: 'Finding tables',
  LINKING: 'Choosing columns',
  GENERATION: 'Writing SQL',
  VALIDATION: 'Checking the SQL',
  EXECUTION: 'Running the query',
  VERIFICATION: 'Checking the result',
  VOTE: 'Comparing candidates',
};

const form = document.querySelector('#ask');
const input = form.querySelector('input');
const sendButton = form.querySelector('button');
let dialogue = null;

function add(parent, tag, text = '') {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  return child;
}

async function post(path, body) {
  const headers = {'Content-Type': 'application/json'};
  const response = await fetch(path, {method: 'POST', headers, body: JSON.stringify(body)});
  if (!response.ok) {
    const problem = await response.json().catch(() => ({}));
    throw new Error(problem.detail ?? `HTTP ${response.status}`);
  }
  return response;
}

async function* jsonLines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split('\n');
    rest = lines.pop();
    yield* lines.map(line => JSON.parse(line));
  }
}

async function ask(text) {
  if (sendButton.disabled || !text.trim()) {
    return;
  }
  sendButton.disabled = true;
  document.querySelector('#welcome')?.remove();
  // Earlier options answer a question that is no longer the last one.
  document.querySelectorAll('.chips button').forEach(chip => (chip.disabled = true));
  const turn = document.querySelector('#turn').content.firstElementChild.cloneNode(true);
  const card = turn.querySelector('.reply');
  const status = card.querySelector('.text');
  turn.querySelector('.question').textContent = text;
  status.textContent = 'Working…';
  document.querySelector('#log').append(turn);
  turn.scrollIntoView();
  try {
    let reply = null;
    for await (const line of jsonLines(await post('messages', {text, dialogue}))) {
      reply = line.reply;
      status.textContent = line.step || `${STAGES[line.stage] ?? 'Working'}…`;
    }
    if (!reply) {
      throw new Error('the reply broke off');
    }
    dialogue = reply.dialogue;
    await show(reply, card);
  } catch (failure) {
    card.dataset.status = 'FAILED';
    status.textContent = `That did not work: ${failure.message}`;
  }
  card.setAttribute('aria-busy', false);
  sendButton.disabled = false;
  turn.scrollIntoView();
  input.focus();
}

async function show(reply, card) {
  const part = selector => card.querySelector(selector);
  card.dataset.status = reply.status;
  part('.text').textContent = reply.text;
  reply.warnings.forEach(warning => add(part('.warnings'), 'li', warning));
  offer(reply.options, part('.options'));
  offer(reply.suggestions, part('.suggestions'));
  if (reply.table) {
    part('.evidence').hidden = false;
    part('.sql').textContent = reply.sql;
    fill(reply.table, part('table'));
  }
  for (const step of reply.steps) {
    part('.steps').hidden = false;
    const item = add(part('.steps ol'), 'li', step.summary);
    if (step.sql) {
      add(item, 'pre', step.sql).className = 'sql';
    }
  }
  if (reply.sql && reply.question) {
    takeThumbs(reply, part('.thumbs'));
  }
  for (const chart of reply.charts) {
    await draw(JSON.parse(chart.vegaLite), add(part('.charts'), 'div'));
    chart.notes.forEach(note => add(part('.charts'), 'p', note));
  }
}

function offer(messages, chips) {
  messages.forEach(text => add(chips, 'button', text).addEventListener('click', () => ask(text)));
}

function fill({columns, rows}, table) {
  const kinds = columns.map((_, i) => (rows.some(row => row[i].number) ? 'number' : ''));
  columns.forEach((name, i) => (add(table.tHead.rows[0], 'th', name).className = kinds[i]));
  for (const row of rows) {
    const line = table.tBodies[0].insertRow();
    row.forEach(({text}, i) => {
      add(line, 'td', text ?? 'NULL').className = `${kinds[i]} ${text === null ? 'null' : ''}`;
    });
  }
}

async function draw(spec, container) {
  // Expressions are interpreted, since the page's policy forbids compiling them.
  const render = () => {
    const runtime = vega.parse(vegaLite.compile(spec).spec, null, {ast: true});
    return new vega.View(runtime, {expr: vega.expressionInterpreter, renderer: 'svg', container}).runAsync();
  };
  // Axes and labels take a width that is known only once they are drawn.
  (await render()).finalize();
  const spare = container.clientWidth - container.querySelector('svg').width.baseVal.value;
  (spec.vconcat ?? [spec]).forEach(panel => (panel.width = Math.max(200, panel.width + spare)));
  await render();
}

function takeThumbs({question, sql}, thumbs) {
  const buttons = thumbs.querySelectorAll('button');
  const note = thumbs.querySelector('output');
  thumbs.hidden = false;
  for (const button of buttons) {
    button.addEventListener('click', async () => {
      try {
        await post('thumbs', {question, sql, up: button.value === 'up'});
        buttons.forEach(other => other.setAttribute('aria-pressed', other === button));
        note.textContent = 'Saved';
      } catch (failure) {
        note.textContent = `Not saved: ${failure.message}`;
      }
    });
  }
}

form.addEventListener('submit', event => {
  event.preventDefault();
  ask(input.value);
  input.value = '';
});

const starters = document.querySelector('#welcome .chips');
fetch('suggestions').then(response => response.json()).then(questions => offer(questions, starters));
