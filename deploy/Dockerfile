# From the project's root: docker build -f deploy/Dockerfile -t ubaldo .
FROM python:3.13-slim AS build
RUN pip install --no-cache-dir "uv>=0.9,<1"
WORKDIR /source
COPY pyproject.toml README.md LICENSE ./
COPY agent agent
COPY bot bot
COPY kitchen kitchen
COPY storage storage
# The image is always given a REDIS_URL, so it needs nothing to install a server with.
RUN UV_PROJECT_ENVIRONMENT=/opt/ubaldo uv sync --no-cache --no-dev --no-editable --compile-bytecode \
    --no-install-package py-rattler

FROM python:3.13-slim
RUN useradd --system --uid 10001 --create-home --home-dir /data ubaldo
COPY --from=build /opt/ubaldo /opt/ubaldo
ENV PATH=/opt/ubaldo/bin:$PATH UBALDO_DATA_DIR=/data UBALDO_HOST=0.0.0.0 UBALDO_PORT=8080
USER 10001
WORKDIR /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import os, urllib.request as u; u.urlopen(f'http://127.0.0.1:{os.environ[\"UBALDO_PORT\"]}/ready')"]
ENTRYPOINT ["ubaldo"]
CMD ["serve"]
