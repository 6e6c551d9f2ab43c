# From the root of the repository: docker build -f deploy/Dockerfile -t sayso:0.1.0 .
ARG BASE=python:3.11.16-slim-bookworm

FROM ${BASE} AS build
ARG EXTRAS=encoder,mcp,model,mqtt,ocr,opcua,otel,postgresql
COPY . /source
# Behind a proxy that inspects TLS, add --secret id=ca,src=ca.pem. It reaches no layer.
RUN --mount=type=secret,id=ca \
    if [ -f /run/secrets/ca ]; then \
        cat /etc/ssl/certs/ca-certificates.crt /run/secrets/ca >/tmp/trusted.pem \
        && export PIP_CERT=/tmp/trusted.pem SAYSO_CA_FILE=/run/secrets/ca; \
    fi \
    && sh /source/deploy/offline/bundle.sh /bundle "$EXTRAS" \
    && rm -f /tmp/trusted.pem
RUN --network=none sh /bundle/install.sh /opt/sayso

FROM ${BASE}
# Without the font, a chart cannot show Chinese.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-wqy-microhei=0.2.0-beta-3.1 \
    && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 sayso \
    && useradd --uid 10001 --gid 10001 --home-dir /tmp --shell /usr/sbin/nologin sayso \
    && install --directory --owner 10001 --group 10001 --mode 700 /state \
    && mkdir /workspace
COPY --from=build /opt/sayso /opt/sayso
ENV PATH=/opt/sayso/bin:$PATH \
    HOME=/tmp \
    XDG_CACHE_HOME=/state/cache \
    HF_HUB_CACHE=/opt/sayso/models \
    HF_HUB_OFFLINE=1 \
    SAYSO_CONSOLE_HOST=0.0.0.0
USER 10001:10001
WORKDIR /workspace
VOLUME /state
EXPOSE 8000 8700
# Not urllib, which would ask the proxy.
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s \
    CMD ["python", "-I", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/readyz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["sayso"]
CMD ["serve", "--state", "/state", "--host", "0.0.0.0"]
