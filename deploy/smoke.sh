#!/usr/bin/env bash
# Builds the image and tries both compose files as an operator would, on port 8080, in projects of its own.
# Needs curl, jq, and `docker compose` or `podman-compose`; set COMPOSE to choose.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ -z ${COMPOSE:-} ]]; then
  if docker info >/dev/null 2>&1; then COMPOSE="docker compose"; else COMPOSE=podman-compose; fi
fi
engine=${COMPOSE%%[ -]*}
url=http://127.0.0.1:8080
file=docker-compose.yml

compose() { $COMPOSE -p life-smoke -f "$file" "$@" >&2; }
trap 'compose down -v' EXIT

fail() {
  echo "FAILED: $*"
  exit 1
}

# No URL could hold that password unescaped.
export LIFE_API_KEY=smoke-key LIFE_MAX_RATE=100 POSTGRES_PASSWORD='a/b#c?d'

status() { curl -sS --max-time 20 -o /dev/null -w '%{http_code}' "$url$1" "${@:2}"; }
call() { curl -fsS --max-time 20 -H "Authorization: Bearer $LIFE_API_KEY" "$url$1" "${@:2}"; }
generation() { call "$session?format=none" | jq .generation; }

await_ready() {
  for _ in {1..60}; do
    call /readyz >/dev/null 2>&1 && return
    sleep 1
  done
  fail "the service never became ready"
}

step_and_create() {
  await_ready
  [[ $(status /sessions) == 401 ]] || fail "LIFE_API_KEY did not reach the server"
  [[ $(status '/sessions?rate=101' -H "Authorization: Bearer $LIFE_API_KEY" -d 'o!') == 422 ]] ||
    fail "LIFE_MAX_RATE did not reach the server"
  [[ $(call /step -d '[[0,0,0],[1,1,1],[0,0,0]]' | jq -c '.boards[0].board') == '[[0,1,0],[0,1,0],[0,1,0]]' ]] ||
    fail "a blinker did not turn"
  session=/sessions/$(call /sessions -d '{"pattern":"glider","rate":100}' | jq -r .id)
}

echo "One server"
compose up -d --build
size=$("$engine" image inspect --format '{{.Size}}' localhost/life-server)
((size < 60000000)) || fail "the image has $size bytes"
step_and_create
compose exec -T life life-server healthcheck
before=$(generation)
SECONDS=0
compose stop
((SECONDS < 8)) || fail "the container did not stop on SIGTERM"
compose down
(unset LIFE_API_KEY LIFE_MAX_RATE && compose up -d)
await_ready
[[ $(status /sessions) == 200 ]] || fail "the server is locked although LIFE_API_KEY is unset"
after=$(generation)
sleep 0.2
((after > before && $(generation) > after)) || fail "the session did not go on evolving in a new container"
compose down -v

echo "Two replicas on PostgreSQL"
file=docker-compose.replicas.yml
if (unset POSTGRES_PASSWORD && compose --env-file /dev/null config 2>/dev/null); then
  fail "the replicas would start with no password"
fi
compose up -d --build
step_and_create
events=$(call "$session/events?format=none" --no-buffer --max-time 2 2>/dev/null | grep -c '^event: board' || true)
((events > 5)) || fail "only $events events came through the proxy"
last=0
for poll in {1..40}; do
  ((poll != 10)) || compose kill replica-1
  now=$(generation) || fail "poll $poll got no answer"
  ((now > last)) || fail "generation $now came after $last"
  last=$now
  sleep 0.05
done

echo "Passed. The image has $size bytes."
