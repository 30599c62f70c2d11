# From the top of the checkout: docker build -f deploy/Dockerfile -t roundkeeper .
FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY pyproject.toml README.md LICENSE ./
COPY scripts/build_hook.py scripts/
COPY domain domain
COPY projections projections
COPY server server
COPY web web
# The build fetches Node for itself, to make the screens. Only the environment goes on to the image.
RUN python -m venv --without-pip /opt/roundkeeper
RUN python -m pip --python /opt/roundkeeper/bin/python install --no-cache-dir ".[postgres]"

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin roundkeeper
RUN install -d -o 10001 -g 10001 -m 700 /data
COPY --from=build /opt/roundkeeper /opt/roundkeeper
# What a container prints is a log, so the links are left out: `roundkeeper links` prints them.
ENV PATH=/opt/roundkeeper/bin:$PATH \
    ROUNDKEEPER_DATA=/data \
    ROUNDKEEPER_PORT=8420 \
    ROUNDKEEPER_NO_BROWSER=1 \
    ROUNDKEEPER_NO_LINKS=1 \
    ROUNDKEEPER_LOG_FORMAT=json
USER 10001:10001
VOLUME /data
WORKDIR /data
EXPOSE 8420
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['ROUNDKEEPER_PORT']), 4); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["roundkeeper"]
CMD ["serve"]
