# Both programs, with bash and jq. From the repository's root:
#
#     docker build -f deploy/Dockerfile -t vetsh:0.1.0 .

FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN rustup component add llvm-tools \
    && scripts/programs dist /out/bin \
    && mkdir -p /out/share/doc/vetsh \
    && cp LICENSE /out/share/doc/vetsh \
    && scripts/licences --shipped vetsh >/out/share/doc/vetsh/THIRD-PARTY

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates jq tini tzdata \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home vetsh
COPY --from=build /out /usr/local
USER 10001
ENV HOME=/home/vetsh
WORKDIR /home/vetsh
EXPOSE 8181 5050
# Commands that holmes runs can leave orphans, which the first process has to reap.
ENTRYPOINT ["tini", "--"]
CMD ["vetsh", "serve", "--listen", "0.0.0.0:8181"]
