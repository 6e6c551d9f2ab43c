import os
import re
import subprocess

import pytest
from ruamel.yaml import YAML

from tests.harness import CHECKOUT

pytestmark = pytest.mark.slow
FOLDER = CHECKOUT / "deploy/kubernetes"


def render(kubectl, folder):
    done = subprocess.run([*kubectl, "kustomize", folder], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return {(each["kind"], each["metadata"]["name"]): each for each in YAML(typ="safe").load_all(done.stdout)}


@pytest.mark.parametrize("overlay", sorted(os.listdir(FOLDER / "overlays")))
def test_an_overlay_is_confined_pinned_and_holds_together(kubectl, overlay):
    found = render(kubectl, FOLDER / "overlays" / overlay)
    sets = [each["spec"] for (kind, _), each in found.items() if kind == "StatefulSet"]
    for spec in sets:
        pod = spec["template"]["spec"]
        (container,) = pod["containers"]
        assert pod["securityContext"]["runAsNonRoot"] and container["securityContext"]["readOnlyRootFilesystem"]
        assert re.search(r":\d+\.\d+\.\d+(-\w+)?$", container["image"]) and "readinessProbe" in container
        claims = {each["metadata"]["name"] for each in spec["volumeClaimTemplates"]}
        volumes = claims | {each["name"] for each in pod["volumes"]}
        assert claims and {each["name"] for each in container["volumeMounts"]} == volumes
        assert ("Service", spec["serviceName"]) in found
    for (kind, _), each in found.items():
        assert kind != "Secret" and each["metadata"]["namespace"] == "sayso"
        if kind == "Service":
            (pod,) = (spec["template"] for spec in sets if spec["selector"]["matchLabels"] == each["spec"]["selector"])
            ports = {port["name"] for port in pod["spec"]["containers"][0]["ports"]}
            assert each["spec"]["ports"][0]["targetPort"] in ports

    bot = found["StatefulSet", "sayso"]["spec"]
    variables = [each["name"] for each in bot["template"]["spec"]["containers"][0].get("env", ())]
    # Replicas that shared no store would each make the same write. Kubernetes expands only what is defined above.
    assert bot["replicas"] == 1 or variables.index("REDIS_PASSWORD") < variables.index("SAYSO_STORE")


def test_the_overlay_in_the_docs_builds(kubectl, tmp_path):
    written = re.search(r"```yaml\n(.*?)```", (CHECKOUT / "docs/operating/deploy.md").read_text(), re.DOTALL)[1]
    (tmp_path / "kustomization.yaml").write_text(written.replace("../sayso", os.path.relpath(CHECKOUT, tmp_path)))
    found = render(kubectl, tmp_path)
    (container,) = found["StatefulSet", "sayso"]["spec"]["template"]["spec"]["containers"]
    assert container["image"] == "registry.example.com/my-plant:1"
    assert {each["mountPath"] for each in container["volumeMounts"]} == {"/state", "/tmp", "/workspace", "/etc/sayso"}
    assert found["PodMonitor", "sayso"] and "dashboard.json" in found["ConfigMap", "sayso-dashboard"]["data"]
