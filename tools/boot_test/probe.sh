# Runs each line from the host, a script in base64, and answers with its status and output.
until [ -e /dev/virtio-ports/probe ]; do sleep 2; done
exec <>/dev/virtio-ports/probe >&0
echo ready
while read -r script; do
    output=$(sh -ec "$(echo "$script" | base64 -d)" 2>&1 </dev/null)
    echo "$? $(printf %s "$output" | base64 -w0)"
done
