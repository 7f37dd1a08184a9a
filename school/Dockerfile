# The students' image for Zero to JupyterHub. In the project's folder:
#
#     docker build --file school/Dockerfile --tag YOUR-REGISTRY/matchbox-lab:1 .

FROM rust:1.100-slim-bookworm

RUN apt-get update \
    && apt-get install --yes --no-install-recommends python3-venv \
    && rm -r /var/lib/apt/lists \
    && useradd --uid 1000 --gid users --create-home student

# This must have the same first number as the chart's own JupyterHub.
ARG JUPYTERHUB=5.5.5

# The project is only lent to this step, and the command is built with the solutions and the teacher's
# pages emptied. So the image holds neither.
RUN --mount=type=bind,target=/project,rw cd /project \
    && find book/solutions book/rooms -type f -exec truncate --size 0 {} + \
    && CARGO_TARGET_DIR=/tmp/target cargo run --locked -- setup --shared /opt/matchbox-lab \
    && /opt/matchbox-lab/python/bin/pip install --no-cache-dir "jupyterhub==$JUPYTERHUB" \
    && install --mode 644 src/hub/own_server.py /opt/own_server.py \
    && rm -rf /tmp/target /usr/local/cargo/registry /opt/matchbox-lab/builds /root/.cache

ENV LANG=C.UTF-8 MATCHBOX_LAB_AWAKE=2 PATH=/opt/matchbox-lab/tools/bin:$PATH
USER 1000
WORKDIR /home/student
CMD ["/opt/matchbox-lab/python/bin/python", "-I", "-X", "utf8", "/opt/own_server.py"]
