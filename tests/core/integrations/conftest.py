import os

# Hugging Face's libraries read these when they are imported. The tests download nothing.
os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_DISABLE_TELEMETRY="1")
# So does Ray. Without the first, it listens on every interface and probes for a route outside.
os.environ.update(RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0", RAY_USAGE_STATS_ENABLED="0")
