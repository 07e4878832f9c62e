# Untried: no Docker engine was available to build or run this. docs/deploy.md says how to use it.
FROM node:20-bookworm AS build
WORKDIR /app
COPY . .
# The install builds too.
RUN npm ci --no-audit --no-fund && npm prune --omit=dev --ignore-scripts && rm -rf .next/cache

FROM node:20-bookworm-slim
# For names in other scripts in snapshot images.
RUN apt-get update \
  && apt-get install -y --no-install-recommends fonts-dejavu-core fonts-noto-cjk \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /app /app
RUN ln -s /app/bin/inferboard.js /usr/local/bin/inferboard && install -d -o node -g node /data
USER node
WORKDIR /data
VOLUME /data
ENV INFERBOARD_DB=/data/inferboard.db
EXPOSE 3000
ENTRYPOINT ["inferboard", "serve", "--listen", "0.0.0.0"]
