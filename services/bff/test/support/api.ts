export function eventsIn(text) {
  return [...text.matchAll(/^id: (\d+)\ndata: (.*)\n\n/gm)].map(([, id, data]) => ({
    id: Number(id),
    ...JSON.parse(data),
  }));
}

/** The API of the server at `url`, as tests use it. */
export function apiAt(url) {
  const get = (path, headers) => fetch(url + path, { headers });
  const post = (body, headers) =>
    fetch(`${url}/api/v1/scans`, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
  const begin = async (target, headers) => (await (await post({ kind: "website", target }, headers)).json()).id;
  const events = async (id, headers) => eventsIn(await (await get(`/api/v1/scans/${id}/events`, headers)).text());
  const read = async (id) => (await get(`/api/v1/scans/${id}`)).json();
  const finish = async (id) => {
    await events(id);
    return read(id);
  };
  return { url, get, post, begin, events, read, finish };
}
