# Build it in the unpacked archive:  docker build -f deploy/kubernetes/Dockerfile -t samovar:0.1.0 .
ARG SPARK_IMAGE=apache/spark:4.1.1-scala2.13-java17-ubuntu
FROM ${SPARK_IMAGE}

USER root
# The OpenCL loader, and its pointer to the driver that NVIDIA's container toolkit mounts. The link lets the
# entry point's shell, and not only java, preload the JVM's signal chaining by name.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ocl-icd-libopencl1 \
    && rm -rf /var/lib/apt/lists/* \
    && mkdir -p /etc/OpenCL/vendors \
    && echo libnvidia-opencl.so.1 >/etc/OpenCL/vendors/nvidia.icd \
    && ln -s "$JAVA_HOME/lib/libjsig.so" /usr/lib/libjsig.so
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility

COPY lib/samovar.jar /opt/samovar/lib/
COPY conf /opt/samovar/conf/
COPY deploy/find-gpus /opt/samovar/deploy/
COPY deploy/kubernetes/entrypoint /opt/samovar/deploy/kubernetes/

# Spark's own user, by number, so that Kubernetes can tell that it is not root.
USER 185
ENTRYPOINT ["/opt/samovar/deploy/kubernetes/entrypoint", "/opt/entrypoint.sh"]
