#!/usr/bin/env bash
# Installs the tools that Bytelens is compared with, on Debian. The product and `npm test` need none of them.
# Needs the .NET 10 SDK and micromamba on PATH, and root for apt.
set -euo pipefail
cd "$(dirname "$0")/.."
peers=${BYTELENS_PEERS:-$HOME/.cache/bytelens-peers}

debian=(openjdk-17-jdk-headless mono-devel mono-utils libasm-java libguava-java time chromium)
missing=()
for package in "${debian[@]}"; do
  dpkg -s "$package" >/dev/null 2>&1 || missing+=("$package")
done
if ((${#missing[@]})); then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi

[ -x "$peers/conda/bin/kotlinc" ] || micromamba create -q -y -p "$peers/conda" -c conda-forge openjdk=25 kotlin

dotnet restore scripts/peer-packages.csproj --packages "$peers/nuget" --artifacts-path "$peers/restore" --verbosity quiet
[ -x "$peers/tools/apicompat" ] || dotnet tool install Microsoft.DotNet.ApiCompat.Tool --version 10.0.404 --tool-path "$peers/tools"
chmod +x "$peers"/nuget/runtime.*/*/runtimes/*/native/*
