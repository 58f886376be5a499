# Untested: no Docker engine has built this file. From the repository's root:
#
#   docker build -f deploy/docker/Dockerfile -t fairdeal .

FROM debian:12 AS build
WORKDIR /source
COPY . .
RUN ./dev package

FROM debian:12-slim
COPY --from=build /source/build/release/fairdeal_*.deb /tmp/
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates /tmp/fairdeal_*.deb \
 && rm -r /var/lib/apt/lists /tmp/fairdeal_*.deb
USER fairdeal
ENV FAIRDEAL_DATA=/var/lib/fairdeal
VOLUME /var/lib/fairdeal
EXPOSE 8080
HEALTHCHECK CMD ["fairdeal", "admin", "status"]
ENTRYPOINT ["fairdeal", "serve", "--config", "/etc/fairdeal/fairdeal.toml", \
            "--data", "/var/lib/fairdeal", "--listen", "0.0.0.0:8080"]
