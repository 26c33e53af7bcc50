import { messageOf } from '../../src-shared/bytes/format-error.js';
import { DARKROOM_ROUTES, type Answer, type Order } from '../../src-shared/darkroom.js';
import type { Scene } from '../../src-shared/scene/scene.js';
import { decodeWire, encodeWire } from '../../src-shared/wire.js';
import { photograph } from '../viewport/photograph.js';

// The page that draws for the command line. Nobody sees it.

async function exchange(answer: Answer): Promise<Order> {
  const response = await fetch(DARKROOM_ROUTES.exchange, { method: 'POST', body: encodeWire(answer) });
  return decodeWire(new Uint8Array(await response.arrayBuffer())) as Order;
}

async function fillOrders(): Promise<never> {
  let answer: Answer = document.createElement('canvas').getContext('webgl2') ? {} : { error: 'it has no WebGL 2' };
  let scene: Scene | undefined;
  for (;;) {
    const order: Order = await exchange(answer);
    scene = order.scene ?? scene;
    answer = await photograph(scene!, order.clip, order.shot).then(
      (image) => ({ image }),
      (error: unknown) => ({ error: messageOf(error) }),
    );
  }
}

const lifeline = new EventSource(DARKROOM_ROUTES.lifeline);

function leave(): void {
  lifeline.close();
  window.close();
}

lifeline.addEventListener('error', leave);
lifeline.addEventListener('open', () => void fillOrders().catch(leave), { once: true });
