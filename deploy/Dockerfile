# From the repository's root:
#   docker build -f deploy/Dockerfile -t onoma .                      the command
#   docker build -f deploy/Dockerfile -t onoma --target dataflow .    Dataflow's launcher and worker

FROM python:3.11-slim AS installed
COPY pyproject.toml setup.py MANIFEST.in README.md LICENSE constraints.txt /source/
COPY apps /source/apps
COPY archives /source/archives
COPY common /source/common
COPY models /source/models
COPY pipelines /source/pipelines
COPY tables /source/tables
COPY transforms /source/transforms
RUN pip install --no-cache-dir -c /source/constraints.txt '/source[cloud,search,web]' && rm -r /source
# Compile the kernels now, for any processor of this architecture. Numba reads them only from a
# folder that it may write to.
ARG CPU=generic
ENV NUMBA_CACHE_DIR=/var/cache/onoma NUMBA_CPU_NAME=$CPU NUMBA_CPU_FEATURES=""
COPY examples /source/examples
COPY deploy/compile_kernels.py /source/deploy/
RUN python /source/deploy/compile_kernels.py && rm -r /source && chmod -R a+rwX /var/cache/onoma

FROM installed AS dataflow
# The tag must be the version of apache-beam that is installed above.
COPY --from=apache/beam_python3.11_sdk:2.79.0 /opt/apache/beam /opt/apache/beam
COPY --from=gcr.io/dataflow-templates-base/python311-template-launcher-base:latest \
    /opt/google/dataflow/python_template_launcher /opt/google/dataflow/python_template_launcher
COPY deploy/flex_template.py /template/
ENV FLEX_TEMPLATE_PYTHON_PY_FILE=/template/flex_template.py ARROW_DEFAULT_MEMORY_POOL=system
ENTRYPOINT ["/opt/apache/beam/boot"]

FROM installed AS command
RUN useradd --create-home onoma
USER onoma
WORKDIR /data
ENTRYPOINT ["onoma"]
