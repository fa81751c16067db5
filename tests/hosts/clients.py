"""How to start each real client against the scripted model, and what its tools are called."""

import json
from pathlib import Path

from model import ERRAND, Turn

MODULES = Path("/opt/node_modules")
KEY = "scripted"
MCP_SERVER = ["python3", "/tests/hosts/mail_server.py"]


def program(pattern):
    return str(min(MODULES.glob(pattern)))


class Client:
    name = ""
    compact_command = ""  # Without one, a full context makes it compact.
    compacts_between_prompts = False

    def __init__(self, url, home):
        self.url, self.home = url, home

    def environment(self):
        return {}

    def home_files(self, _mail):
        """Its settings, by their path from the home folder. `mail` adds the MCP server."""
        return {}

    def shell(self, command, **more):
        return Turn("bash", {"command": command, "description": "A step"}, **more)


class Claude(Client):
    name, compact_command, compacts_between_prompts = "claude", "/compact", True

    def command(self, prompt, resume):
        return [program("@anthropic-ai/claude-code-linux-*/claude"),
                "--allowedTools=Bash,Write,Edit,Agent,Monitor,mcp__mail",
                *["--continue"] * resume, "-p", prompt]

    def environment(self):
        switches = ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_TELEMETRY",
                    "DISABLE_ERROR_REPORTING", "DISABLE_AUTOUPDATER")
        return {"ANTHROPIC_BASE_URL": self.url, "ANTHROPIC_API_KEY": KEY,
                **dict.fromkeys(switches, "1")}

    def home_files(self, mail):
        server = {"command": MCP_SERVER[0], "args": MCP_SERVER[1:]}
        servers = {".claude.json": json.dumps({"mcpServers": {"mail": server}})} if mail else {}
        return {".claude/settings.json": "{}", **servers}

    def shell(self, command, **more):
        return Turn("Bash", {"command": command}, **more)

    def write(self, path, content):
        return Turn("Write", {"file_path": str(path), "content": content})

    def read(self, path):
        return Turn("Read", {"file_path": str(path)})

    def errand(self, task):
        return [Turn("Agent", {"description": "An errand", "prompt": f"{ERRAND} {task}",
                               "subagent_type": "general-purpose"})]

    def mail(self, tool, **arguments):
        return Turn(f"mcp__mail__{tool}", arguments)


class Codex(Client):
    name = "codex"

    def command(self, prompt, resume):
        return ["node", program("@openai/codex/bin/codex.js"), "exec", "-s", "danger-full-access",
                "--dangerously-bypass-hook-trust", *["resume", "--last"] * resume, prompt]

    def home_files(self, mail):
        lines = ['model = "script"', 'model_provider = "script"',
                 "model_auto_compact_token_limit = 150000", "check_for_update_on_startup = false",
                 "analytics.enabled = false", "feedback.enabled = false",
                 "features.plugins = false", "features.apps = false",
                 f'projects."{self.home.parent}/project".trust_level = "trusted"',
                 "[model_providers.script]", 'name = "script"', 'wire_api = "responses"',
                 f'base_url = "{self.url}/v1"']
        if mail:
            lines += ["[mcp_servers.mail]", f'command = "{MCP_SERVER[0]}"', "required = true",
                      f"args = {json.dumps(MCP_SERVER[1:])}",
                      'default_tools_approval_mode = "approve"']
        return {".codex/config.toml": "\n".join(lines)}

    def shell(self, command, **more):
        return Turn("exec_command", {"cmd": command}, **more)

    def write(self, path, content):
        return self.shell("apply_patch <<'END'\n*** Begin Patch\n"
                          f"*** Add File: {path}\n+{content}\n*** End Patch\nEND")

    def read(self, path):
        return self.shell(f"sed -n 1,200p {path}")

    def errand(self, task):
        return [Turn("multi_agent_v1.spawn_agent", {"message": f"{ERRAND} {task}"}),
                self.shell("sleep 3")]

    def mail(self, tool, **arguments):
        return Turn(f"mcp__mail.{tool}", arguments)


class Gemini(Client):
    name, compacts_between_prompts = "gemini", True

    def command(self, prompt, resume):
        return ["node", program("@google/gemini-cli/bundle/gemini.js"), "--yolo",
                *["--resume", "latest"] * resume, "-p", prompt]

    def environment(self):
        return {"GOOGLE_GEMINI_BASE_URL": self.url, "GEMINI_API_KEY": KEY}

    def home_files(self, mail):
        settings = {"model": {"name": "gemini-2.5-flash", "compressionThreshold": 0.15},
                    "telemetry": {"enabled": False}, "privacy": {"usageStatisticsEnabled": False},
                    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
                    "security": {"auth": {"selectedType": "gemini-api-key"}}}
        if mail:
            settings["mcpServers"] = {"mail": {"command": MCP_SERVER[0], "args": MCP_SERVER[1:]}}
        return {".gemini/settings.json": json.dumps(settings),
                ".gemini/trustedFolders.json": json.dumps({"/scratch": "TRUST_FOLDER"})}

    def shell(self, command, **more):
        return Turn("run_shell_command", {"command": command}, **more)

    def write(self, path, content):
        return Turn("write_file", {"file_path": str(path), "content": content})

    def read(self, path):
        return Turn("read_file", {"file_path": str(path)})

    def errand(self, task):
        return [Turn("invoke_agent", {"agent_name": "generalist", "prompt": f"{ERRAND} {task}"})]

    def mail(self, tool, **arguments):
        return Turn(f"mcp_mail_{tool}", arguments)


class Copilot(Client):
    name, compact_command, compacts_between_prompts = "copilot", "/compact", True

    def command(self, prompt, resume):
        return [program("@github/copilot-linux-*/copilot"), "--allow-all",
                *["--continue"] * resume, "-p", prompt]

    def environment(self):
        return {"COPILOT_PROVIDER_TYPE": "anthropic", "COPILOT_PROVIDER_BASE_URL": self.url,
                "COPILOT_PROVIDER_API_KEY": KEY, "COPILOT_MODEL": "claude-sonnet-4.5",
                "COPILOT_OFFLINE": "true", "COPILOT_AUTO_UPDATE": "false",
                "GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS": "true",
                "XDG_CACHE_HOME": "/tmp/cache"}  # It unpacks itself there, once for all tests.

    def home_files(self, mail):
        server = {"type": "local", "command": MCP_SERVER[0], "args": MCP_SERVER[1:], "tools": ["*"]}
        settings = {"mcpServers": {"mail": server} if mail else {}}
        return {".copilot/mcp-config.json": json.dumps(settings)}

    def write(self, path, content):
        return Turn("create", {"path": str(path), "file_text": content})

    def read(self, path):
        return Turn("view", {"path": str(path)})

    def errand(self, task):
        return [Turn("task", {"name": "errand", "description": "An errand", "mode": "sync",
                              "agent_type": "general-purpose", "prompt": f"{ERRAND} {task}"})]

    def mail(self, tool, **arguments):
        return Turn(f"mail-{tool}", arguments)


class OpenCode(Client):
    name = "opencode"

    def command(self, prompt, resume):
        return [program("opencode-linux-*/bin/opencode"), "run", *["--continue"] * resume, prompt]

    def environment(self):
        switches = ("AUTOUPDATE", "SHARE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS")
        return {"npm_config_registry": self.url, "npm_config_offline": "true",
                **{f"OPENCODE_DISABLE_{switch}": "1" for switch in switches}}

    def home_files(self, mail):
        provider = {"npm": "@ai-sdk/anthropic",
                    "options": {"apiKey": KEY, "baseURL": f"{self.url}/v1"},
                    "models": {"script": {"limit": {"output": 8000, "context": 180000}}}}
        settings = {"share": "disabled", "model": "local/script", "provider": {"local": provider}}
        if mail:
            settings["mcp"] = {"mail": {"type": "local", "command": MCP_SERVER}}
        return {".config/opencode/opencode.json": json.dumps(settings)}

    def write(self, path, content):
        return Turn("write", {"filePath": str(path), "content": content})

    def read(self, path):
        return Turn("read", {"filePath": str(path)})

    def errand(self, task):
        return [Turn("task", {"description": "An errand", "subagent_type": "general",
                              "prompt": f"{ERRAND} {task}"})]

    def mail(self, tool, **arguments):
        return Turn(f"mail_{tool}", arguments)


CLIENTS = {client.name: client for client in (Claude, Codex, Gemini, Copilot, OpenCode)}
