# sayso with a workspace in it: docker build -f deploy/workspace.Dockerfile -t my-plant:1 path/to/my-plant
ARG SAYSO=sayso:0.1.0
FROM ${SAYSO}
COPY --chown=10001:10001 . /workspace
