/** A signed-in page with a note and buttons. Each press sends the note, and `sent` lists what has arrived. */
export function openDesk(site, host = 'desk.localhost') {
  const desk = {
    field: 'Note',
    buttons: { draft: 'Keep draft', pin: 'Pin', tag: 'Tag' },
    sent: () => site.posts.map(({ path, body }) => `${path.slice(1)} ${body}`),
    url: site.page(
      (_request, response) => {
        response.setHeader('set-cookie', 'session=mine; max-age=999');
        const button = ([path, label]) =>
          `<button onclick="fetch('/${path}', { method: 'POST', body: note.value })">${label}</button>`;
        return `<title>Desk</title><label>${desk.field} <input id=note></label>${Object.entries(desk.buttons).map(button).join('')}`;
      },
      { host, path: '/' },
    ),
  };
  return desk;
}
