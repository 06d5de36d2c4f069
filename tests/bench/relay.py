"""A slow link, as ssh's ProxyCommand: joins standard input and output to a port on loopback."""

import os
import queue
import socket
import sys
import threading
import time

DELAY_SECONDS = 0.1
BYTES_PER_SECOND = 128_000 // 8
PACKET_BYTES = 1400


def carry(source: int, sink: int) -> None:
    """Whatever the link cannot carry yet is queued, as it is in a real one's buffers."""
    packets: queue.SimpleQueue[tuple[float, bytes]] = queue.SimpleQueue()

    def deliver() -> None:
        while True:
            due, packet = packets.get()
            time.sleep(max(0, due - time.monotonic()))
            if not packet:
                os._exit(0)
            os.write(sink, packet)

    threading.Thread(target=deliver).start()
    free_at, packet = 0.0, b"."
    while packet:
        packet = os.read(source, PACKET_BYTES)
        free_at = max(free_at, time.monotonic()) + len(packet) / BYTES_PER_SECOND
        packets.put((free_at + DELAY_SECONDS, packet))


if __name__ == "__main__":
    server = socket.create_connection(("127.0.0.1", int(sys.argv[1])))
    server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    threading.Thread(target=carry, args=(0, server.fileno())).start()
    carry(server.fileno(), 1)
    threading.Event().wait()
