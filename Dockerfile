FROM python:3.11.13-slim-bookworm

# Mage calls git and free.
RUN apt-get update \
    && apt-get install -y --no-install-recommends git procps \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 wayhouse \
    && install -d -o wayhouse -g wayhouse /var/lib/wayhouse

WORKDIR /usr/src/wayhouse
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY mage_project mage_project
# In the checkout this is a symbolic link, which Git on Windows makes a text file.
COPY io_config.yaml mage_project/io_config.yaml

# Byte-compiled, because Mage starts four times slower without.
RUN python -m venv /opt/wayhouse \
    && /opt/wayhouse/bin/pip install --no-cache-dir -c constraints.txt uv \
    && /opt/wayhouse/bin/uv pip install --no-cache --python /opt/wayhouse --compile-bytecode -c constraints.txt .

ENV PATH=/opt/wayhouse/bin:$PATH WAYHOUSE_HOME=/var/lib/wayhouse
USER wayhouse
WORKDIR /var/lib/wayhouse
EXPOSE 6789
CMD ["wayhouse", "ui", "--host", "0.0.0.0", "--port", "6789"]
