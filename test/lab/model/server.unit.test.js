import { once } from 'node:events';
import { request } from 'node:http';
import { expect } from 'chai';
import { serveModel } from '../../support/model.js';

describe('the scripted server', () => {
  it('answers in plain JSON a request that does not stream', async () => {
    const server = await serveModel(() => ({ text: ['He', 'llo'] }));
    const response = await fetch(`${server.url}/v1/messages?beta=true`, {
      method: 'POST',
      body: '{"model":"m","messages":[]}',
    });
    expect(await response.json()).to.deep.include({
      model: 'm',
      content: [{ type: 'text', text: 'Hello', citations: null }],
    });
  });

  it('answers 400 to a body that is not JSON, and goes on serving', async () => {
    const server = await serveModel(() => ({ status: 429 }));
    const statuses = [];
    for (const body of ['{', '{"input":[]}'])
      statuses.push((await fetch(`${server.url}/v1/responses`, { method: 'POST', body })).status);
    expect(statuses).to.eql([400, 429]);
  });

  it('sets no time limit on an idle connection, which a starved CLI could miss', async () => {
    const server = await serveModel(() => ({ text: 'Hello' }));
    const [response] = await once(
      request(`${server.url}/v1/responses`, { method: 'POST' }).end('{"input":[]}'),
      'response',
    );
    expect(response.resume().headers).to.include({ connection: 'keep-alive' });
    expect(response.headers).not.to.have.property('keep-alive');
  });

  it('forwards nothing as a proxy', async () => {
    const [proxy, target] = [
      await serveModel(() => ({ text: 'Proxy.' })),
      await serveModel(() => ({ text: 'Target.' })),
    ];
    const [plain] = await once(
      request(proxy.url, { method: 'POST', path: `${target.url}/v1/responses` }).end('{"input":[]}'),
      'response',
    );
    const [tunnel, socket] = await once(
      request(proxy.url, { method: 'CONNECT', path: new URL(target.url).host }).end(),
      'connect',
    );
    socket.destroy();
    expect({
      plainStatusCode: plain.statusCode,
      tunnelStatusCode: tunnel.statusCode,
      proxyRequests: proxy.requests,
      targetRequests: target.requests,
    }).to.eql({ plainStatusCode: 403, tunnelStatusCode: 403, proxyRequests: [], targetRequests: [] });
  });
});
