"""What a client may ask of the pages. All are far above a table's use."""

BODY_BYTES = 2_000
HEAD_BYTES = 16_000
REQUESTS_A_SECOND = 50  # from one address, which through a tunnel is everybody's
BURST = 300
STREAMS = 64
CONNECTIONS = 200
PATIENCE = 10.0  # seconds for a request to arrive, or for a phone to take what it is sent
