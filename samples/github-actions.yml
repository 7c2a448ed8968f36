# Copy this to .github/workflows/voicebench.yml, and change the lines marked CHANGE.
# docs/how-to/gate-ci.md explains it.
name: voicebench

on:
  pull_request:
  push:
    branches: [main]
  schedule:
    - cron: "17 4 * * 1" # weekly, so that the baseline's artifact never expires
  workflow_dispatch:

permissions:
  contents: read
  actions: read # to download the baseline

env:
  VOICEBENCH: git+https://github.com/OWNER/voicebench@COMMIT # CHANGE, and pin a commit
  DOMAIN: telecom # CHANGE: your domain's folder
  TASKS: data-refuel,service-airplane,service-bill # CHANGE: such as `all`
  AUDIO: text,telephone
  TRIALS: "2"
  PORT: "8765"

defaults:
  run:
    shell: bash

jobs:
  calls:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Install voicebench
        run: pip install "$VOICEBENCH"

      - name: Cache the speech models
        uses: actions/cache@v4
        with:
          path: |
            ~/.cache/voicebench
            ~/.cache/huggingface
          key: speech-models-${{ runner.os }}-${{ env.VOICEBENCH }}

      - name: Start the agent
        run: |
          # CHANGE: install and start your own agent in place of `voicebench serve`.
          voicebench serve --port "$PORT" > "$RUNNER_TEMP/agent.log" 2>&1 &
          agent=$!
          for _ in $(seq 300); do
            if (: > "/dev/tcp/127.0.0.1/$PORT") 2> /dev/null; then exit 0; fi
            kill -0 "$agent" 2> /dev/null || break
            sleep 1
          done
          cat "$RUNNER_TEMP/agent.log"
          echo "::error::The agent did not start."
          exit 1

      # Only pull requests are held to the baseline, so a change that was merged on purpose becomes the new one.
      - name: Get the baseline
        if: github.event_name == 'pull_request'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          # A fork's branch may also be called main, so runs of pull requests are left out.
          id=$(gh run list --workflow "$GITHUB_WORKFLOW" --branch main --status success --limit 100 \
            --json databaseId,event --jq 'map(select(.event != "pull_request"))[0].databaseId // empty')
          if [ -n "$id" ]; then
            gh run download "$id" --name voicebench-run --dir "$RUNNER_TEMP/baseline"
          else
            echo "::warning::main has no successful run yet, so nothing is compared with a baseline."
            printf '**No baseline:** main has no successful run yet.\n\n' >> "$GITHUB_STEP_SUMMARY"
          fi

      - name: Place the calls and gate
        run: |
          gates=(--fail-on-findings)
          if [ -d "$RUNNER_TEMP/baseline" ]; then
            gates+=(--baseline "$RUNNER_TEMP/baseline" --fail-on-flip)
          fi
          # RUNNER_TEMP is emptied for each job. A folder that held an earlier run would be resumed.
          voicebench run --domain "$DOMAIN" --tasks "$TASKS" --audio "$AUDIO" --trials "$TRIALS" \
            --agent "ws://127.0.0.1:$PORT" --out "$RUNNER_TEMP/run" "${gates[@]}" \
            --junit "$RUNNER_TEMP/run/junit.xml" --markdown "$RUNNER_TEMP/summary.md"

      - name: Write the job summary
        if: ${{ !cancelled() }}
        run: |
          if [ -f "$RUNNER_TEMP/summary.md" ]; then
            cat "$RUNNER_TEMP/summary.md" >> "$GITHUB_STEP_SUMMARY"
          fi

      - name: Upload the run
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: voicebench-run
          path: ${{ runner.temp }}/run
          overwrite: true
