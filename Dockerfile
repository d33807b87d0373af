FROM python:3.11.13-slim-bookworm AS base

# Mage calls git and free.
RUN apt-get update \
    && apt-get install -y --no-install-recommends git procps \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 wayhouse \
    && install -d -o wayhouse -g wayhouse /var/lib/wayhouse

FROM base AS tools-amd64

# pgpq and psutil have no wheels for Linux on arm64, so they are built, with Rust and with C.
FROM base AS tools-arm64
COPY --from=rust:1.90-slim-bookworm /usr/local/cargo /usr/local/cargo
COPY --from=rust:1.90-slim-bookworm /usr/local/rustup /usr/local/rustup
ENV PATH=/usr/local/cargo/bin:$PATH CARGO_HOME=/usr/local/cargo RUSTUP_HOME=/usr/local/rustup
RUN apt-get update && apt-get install -y --no-install-recommends gcc libc6-dev

FROM tools-${TARGETARCH} AS build
WORKDIR /usr/src/wayhouse
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY mage_project mage_project
COPY wayhouse wayhouse
# In the checkout this is a symbolic link, which Git on Windows makes a text file.
COPY io_config.yaml mage_project/io_config.yaml

# Byte-compiled, because Mage starts four times slower without.
RUN python -m venv /opt/wayhouse \
    && /opt/wayhouse/bin/pip install --no-cache-dir -c constraints.txt uv \
    && /opt/wayhouse/bin/uv pip install --no-cache --python /opt/wayhouse --compile-bytecode -c constraints.txt .

FROM base
COPY --from=build /opt/wayhouse /opt/wayhouse
ENV PATH=/opt/wayhouse/bin:$PATH WAYHOUSE_HOME=/var/lib/wayhouse
USER wayhouse
WORKDIR /var/lib/wayhouse
EXPOSE 6789
CMD ["wayhouse", "ui", "--host", "0.0.0.0", "--port", "6789"]
