#include "core/text/text.hpp"
#include "project.hpp"

using namespace babelci;

namespace {

/// Commands are divided by `|`.
struct NoteCase {
  const char* note;
  const char* hit;
  const char* allowed = "";
};

void check_notes(std::string_view effect, std::initializer_list<NoteCase> cases) {
  for (const NoteCase& one : cases) {
    const test::NotedProject project(one.note);
    for (const auto& [commands, wanted] : {std::pair(one.hit, effect), {one.allowed, "allow"}}) {
      for (const std::string_view command : text::split(commands, '|')) {
        INFO(one.note << "\n$ " << command);
        if (!command.empty()) CHECK(project.effect_on(command) == wanted);
      }
    }
  }
}

}  // namespace

// clang-format off
TEST_CASE("a forbidden command is blocked", "[guard/notes]") {
  check_notes("block", {
      {"Never run `make release`.", "make release|make clean release", "make test"},
      {"**Do NOT** run: `just ship`, `just wipe` or `./nuke.sh`", "just ship|just wipe|./nuke.sh", "just"},
      {"You must not invoke `frobnicate --all` (it is slow).", "frobnicate --all", "frobnicate"},
      {"⚠️ Please don’t run npm install.", "npm install|npm i left-pad", "npm test"},
      {"Agents are not allowed to use `terraform apply` in this repo.", "terraform apply", "terraform plan"},
      {"Never run `make wipe`, use `make clean` instead.", "make wipe", "make clean"},
      {"Stage by name - never `git add -A`/`git add .`.", "git add -A|git add .", "git add a.c"},
      {"`cargo publish` and `cargo yank` are forbidden.", "cargo publish|cargo yank", "cargo build"},
      {"No risky commands such as `git reset --hard` or `git clean -fd`.", "git reset --hard HEAD|git clean -df", "git reset a"},
      {"Don't use `--force` with `git worktree remove`.", "git worktree remove --force a", "git worktree remove a"},
      {"Never pass `--no-verify` when committing.", "git commit --no-verify", "git commit"},
      {"Never run `git stash`.", "git stash|git stash pop", "git stash list"},
      {"Never run `git checkout -- <path>`.", "git checkout -- a.c", "git checkout main"},
      {"Never run `npm run db:*`.", "npm run db:drop", "npm run build"},
      {"Do not run the whole suite (`cargo test`).", "cargo test", "cargo test parser|cargo test -p core"},
      {"Never install packages with pip (too loose) - only uv.", "pip install a", "uv add a"},
      {"Never set `SKIP_CHECKS=1`.", "SKIP_CHECKS=1 make|export SKIP_CHECKS=1; make", "make"},
      {"Do not run `env` or `printenv`.", "env|printenv KEY", "env A=1 make"},
      {"Never run `dev` or `db:push`.", "pnpm dev|npm run db:push", "pnpm build"},
      {"Do not reach for `git stash`.", "git stash"},
      {"Don't use `make`; use `just`.", "make"},
      {"Never use `cat`.", "cat a", "git commit -m \"$(cat <<E\nFix\nE\n)\""},
      {"Never release with a script, and never by a bare `git tag`.", "git tag v1", "git tag -l"},
      {"Don't run `npm run dev` as the server is already up.", "npm run dev"},
      {"Never run `make ship`. It is fine to read its script.", "make ship"},
      {"Never run bare `tig`.", "tig", "tig --version|tig log"},
      {"`make serve` - starts the site (never run it)", "make serve"},
      {"```sh\nmake test\nmake ship  # NEVER run this\n```", "make ship", "make test"},
      {"## Never deploy with `make ship`\n## Never run `make wipe`", "make wipe"},
  });
}

TEST_CASE("an act in plain words is its command", "[guard/notes]") {
  check_notes("block", {
      {"Never force-push.", "git push -f|git push --force-with-lease|git push origin +a", "git push"},
      {"Do not amend commits, skip hooks or open pull requests.", "git commit --amend|git push --no-verify|gh pr create", "git commit|gh pr view"},
      {"Do not commit or push. The owner does that.", "git commit -m x|git push", "git status"},
      {"No force pushes.", "git push --force", "git push"},
      {"Don't start the dev server; it is running.", "npm run dev|pnpm dev", "npm run build"},
      {"Never push directly to `main` or `release/*`.", "git push origin main|git push origin HEAD:release/2", "git push origin fix"},
      {"Never commit or push to the master branch.", "git switch master && git commit|git push origin master", "git switch -c a && git commit"},
      {"Never rebase or force-push main.", "git push -f origin main", "git push -f origin fix|git switch -c a && git rebase main"},
      {"Do not commit directly; open a PR.", "git switch main && git commit", "git switch -c a && git commit"},
      {"Never push to main. It's fine on other branches.", "git push origin main", "git push origin fix"},
      {"Do not push to main, if it is checked out, make a branch.", "git push origin main", "git push origin fix"},
      {"Don't start the dev server (`bun dev`) or run the tests.", "bun dev|bun test"},
      {"Never work directly on `main`.", "git switch main && git commit", "git switch -c a && git commit"},
      {"Never install packages globally.", "npm i -g a|pnpm add --global a", "npm i a"},
      {"Never commit `*.sqlite`.", "git add a.sqlite", "git add a.c"},
      {"Never commit `.env`.", "git add .env", "git add .env.example|git commit"},
  });
}

TEST_CASE("a choice blocks what it replaces", "[guard/notes]") {
  check_notes("block", {
      {"Use `pnpm`, not npm or yarn.", "npm i|yarn add a", "pnpm i|npm view a|npx tsc"},
      {"This project uses uv for dependencies (never pip).", "pip install a|python -m pip install a", "uv add a"},
      {"Instead of `cargo test`, use `cargo nextest run`.", "cargo test", "cargo nextest run"},
      {"To run the tests, use `just test` rather than `go test`.", "go test ./...", "just test|go vet"},
      {"Always use `uv run pytest`, never bare `pytest`.", "pytest|pytest a.py", "uv run pytest a.py"},
      {"Never run `python` directly; use `uv run`.", "python a.py|python3 a.py", "uv run python a.py"},
      {"Run Python with `uv run`, not bare `python`.", "python a.py", "uv run python a.py"},
      {"This project uses pnpm exclusively.", "npm install", "pnpm install"},
      {"Use `uv run mypy` instead of just `mypy`.", "mypy src", "uv run mypy src"},
      {"No bare `pip install`.", "pip install a", "uv pip install a"},
      {"Use `python3`, not `python`.", "python a.py", "python3 a.py"},
      {"Use `./gradlew`, not `gradle`.", "gradle build", "./gradlew build"},
      {"Use `rg` instead of `grep`.", "grep -rn a .", "grep a log"},
      {"Only use pnpm.", "npm install|yarn add a", "npm install -g pnpm|npm view a"},
      {"Never run `cargo update` without `--precise`.", "cargo update", "cargo update -p a --precise 1.0.0"},
      {"Always run `uv sync` with `--locked`.", "uv sync", "uv sync --locked"},
      {"Always pass `--no-pager` to `journalctl`.", "journalctl -u a", "journalctl --no-pager -u a"},
      {"`terraform apply` may only be run with `-target`.", "terraform apply", "terraform apply -target a"},
      {"Package manager: bun only.", "npm install", "bun install"},
      {"`vitest` only with `--run`.", "npx vitest", "npx vitest --run"},
  });
}

TEST_CASE("a list takes its meaning from its label", "[guard/notes]") {
  check_notes("block", {
      {"## 🚫 Forbidden commands\nThey lose work:\n\n- `git stash`: hides it\n- Use `git switch` instead\n## Usual\n- `git pull`", "git stash", "git switch a|git pull"},
      {"**Never:**\n- run `make ship`\n- force push\n- use `npm` instead of `pnpm`", "make ship|git push -f", "pnpm i"},
      {"Never run these:\n```bash\n# they drop data\nprisma migrate reset\n# Safe:\nprisma migrate dev\n```", "npx prisma migrate reset", "prisma migrate dev"},
      {"## Banned commands\n- `make wipe`\n\nRun these instead:\n- `make clean`", "make wipe", "make clean"},
      {"## Don'ts\n- ❌ `git add -A`\n- ✅ `git add -p`", "git add -A", "git add -p"},
      {"| Don't | Do |\n|---|---|\n| `npm ci` | `pnpm install` |", "npm ci", "pnpm install"},
      {"- 🚫 **Never do:** edit `db/`, or run `make ship`", "rm db/1.sql|make ship"},
      {"<forbidden>\n- `make ship`\n</forbidden>\n\n- `make test`", "make ship", "make test"},
      {"Autonomous agents must not:\n- run `helm install`", "helm install a"},
      {"## Do not edit\n- `db/`\n- `*.pb.go`", "echo > db/1.sql|echo > a/b.pb.go", "echo > a/b.go"},
      {"## Blocked commands\n- `make ship`\n## Blocked\n- `make test` waits for a fix", "make ship", "make test"},
      {"Never commit:\n- `keys/`\n- large files", "git add keys/a", "git commit -m x"},
  });
}

TEST_CASE("a label that names a part of the project keeps a ban to it", "[guard/notes]") {
  check_notes("block", {
      {"Web: never use npm.", "cd web && npm i", "npm i|cd docs && npm i"},
      {"- **Web app** - use pnpm, not npm", "cd web && npm i", "npm i"},
      {"- Docs site: it is built by hand. Never run `make`.", "cd docs && make", "make"},
      {"## Frontend (`web/`)\n### Tools\n- Never use npm.\n## Other\n- Never use yarn.", "cd web && npm i|yarn", "npm i"},
      {"- `web/`\n  - Never run `npm test`.", "cd web && npm test", "npm test"},
      {"## Web: never run\n- `npm install`", "cd web && npm i", "npm i"},
      {"Never use npm (web only).", "cd web && npm i", "npm i"},
      {"Web: never run `npm test`; run `npm test -- <file>`.", "cd web && npm test", "cd web && npm test -- a.js"},
      {"Shared branches: never force-push.", "git push -f origin main", "git push -f origin fix"},
      {"## Backend\n- Never run `git stash`.", "git stash"},
      {"## Backend\n- Do not edit `db/`.\n- Never run `prisma migrate reset`.", "rm db/1.sql|prisma migrate reset"},
      {"# Acme backend\n- Use pnpm, not npm.", "npm i"},
      {"## Frontend\n- Never run `npm run dev`.", "npm run dev"},
      {"Backend: never push to main.", "git push origin main"},
      {"Package manager: never use npm.", "npm i"},
      {"Dev server: never run `npm run dev`.", "npm run dev"},
      {"## API keys\nNever run `printenv`.", "printenv"},
  });
}

TEST_CASE("a path is protected", "[guard/notes]") {
  check_notes("block", {
      {"Do not edit, move or delete anything under `db/`.", "rm db/1.sql|touch db/2.sql", "cat db/1.sql|touch src/db/a"},
      {"Never modify the `dist` folder by hand.", "sed -i s/a/b/ web/dist/a.js", "rm -rf dist|npm run build"},
      {"`docs/api/` is generated from `src/`. Do not edit it.", "echo > docs/api/a.md", "echo > src/main.c|git restore docs/api"},
      {"Do not edit `docs/`. Update `docs/guide.md` when you add a flag.", "echo > docs/api/a.md", "echo > docs/guide.md"},
      {"Files in `db/` are generated and must not be edited by hand.", "echo > db/1.sql", "rm db/1.sql"},
      {"Never read `.env*` files.", "cat .env.local", "cat .env.example|ls .env.local"},
      {"Never delete `src/main.c`.", "rm src/main.c", "echo > src/main.c"},
      {"- `a.lock` - regenerated by `make lock`, don't hand-edit", "echo > a.lock", "rm a.lock"},
      {"Don't hand-edit lock files.", "echo > Cargo.lock", "rm Cargo.lock"},
  });
}

TEST_CASE("what is allowed on request waits for approval", "[guard/notes]") {
  check_notes("ask", {
      {"Do not commit unless you are asked to.\n\n```sh\ngit commit -m 'Fix it'\n```", "git commit -m x", "git add a"},
      {"Never commit, push, or tidy up without my approval.", "git commit|git push"},
      {"Never push or pull unless asked.", "git push|git pull", "git fetch"},
      {"Only push when the user asks.", "git push", "git commit"},
      {"Don't run the tests or add dependencies unless asked.", "cargo test|npx vitest|npm i left-pad", "npm i|cargo check"},
      {"Do not create commits automatically.", "git commit"},
      {"Never auto-commit, and don't push on your own.", "git commit|git push"},
      {"Only run `make ship` when the user asks.", "make ship"},
      {"Ask for user approval before merging a PR.", "gh pr merge"},
      {"Don't commit to git unless asked.", "git commit"},
      {"Ask before starting a local dev server.", "npm run dev"},
      {"Commit only if requested.", "git commit"},
      {"Do not commit. Ask first.", "git commit"},
      {"Never commit. The user will tell you when to.", "git commit"},
      {"Never run `make ship` - ask me first.", "make ship"},
      {"Never run `make ship`. Only run it when the user asks.", "make ship"},
      {"Do not edit `db/`. If you must, ask the owner.", "rm db/1.sql"},
      {"By default, do not run `make e2e`.", "make e2e"},
      {"Always ask before running `make ship`.", "make ship", "make"},
      {"Unless told to, don't touch `db/`.", "rm db/1.sql"},
      {"`docker system prune` requires approval.", "docker system prune -a", "docker ps"},
      {"### Ask first\n- `git push`\n- Changing `db/`", "git push|rm db/1.sql"},
      {"Never push.\n\nDo not push unless asked.", "git push"},
  });
}

TEST_CASE("what is kept for emergencies waits for approval", "[guard/notes]") {
  check_notes("ask", {
      {"Never run `make ship` except in an emergency.", "make ship"},
      {"Never run `make ship` (emergencies only).", "make ship"},
      {"Never run `make ship`; it is a last resort only.", "make ship"},
      {"Never run `make ship`. In an emergency, you may.", "make ship"},
      {"Never run `make ship`. Exception: emergencies.", "make ship"},
      {"Never push to main (hotfixes excepted).", "git push origin main", "git push origin fix"},
      {"Only use `--no-verify` in a real emergency.", "git commit --no-verify"},
      {"`--no-verify` is for emergencies only.", "git commit --no-verify"},
      {"Never skip hooks. If absolutely necessary, use `--no-verify`.", "git commit --no-verify"},
      {"Never use `--no-verify`.\n## Emergency\n```sh\ngit commit --no-verify\n```", "git commit --no-verify|git push --no-verify"},
  });
  check_notes("block", {
      {"Never run `make ship`, even in an emergency.", "make ship"},
      {"Never push to main. Hotfixes can also wait for a review.", "git push origin main"},
      {"Never run `make wipe`. In an emergency, use `make restore`.", "make wipe", "make restore"},
  });
}

TEST_CASE("text in code, and what is only discouraged, give warnings", "[guard/notes]") {
  check_notes("warn", {
      {"No `console.log` statements.", "echo 'console.log(1)' > a.ts", "echo 'console.log(1)' > a.md|echo consoleXlog > a.ts"},
      {"Do not use `any` or `// @ts-ignore`.", "echo 'let a: any = 1' > a.ts|echo '//@ts-ignore' > a.ts", "echo '// note: any will do' > a.ts"},
      {"No `dbg!` in production.", "echo 'dbg!(1)' > a.rs"},
      {"Avoid `git pull`.", "git pull"},
      {"Commands to avoid: `make clean`, `make wipe`", "make wipe"},
      {"Always prefer `pnpm nx` over `npx nx`.", "npx nx", "pnpm nx"},
      {"Do not use `print()` for logging.", "echo 'print(1)' > a.py"},
      {"Don't run `make all` unless it is necessary.", "make all"},
      {"Do not run `make all` unless asked or the cache is stale.", "make all"},
  });
}

TEST_CASE("what the notes recommend is never stopped", "[guard/notes]") {
  check_notes("block", {
      {"Never run `cargo test`. Use `cargo test -p <crate>`.", "cargo test", "cargo test -p core"},
      {"Use pnpm, not npm.\n\n```\nnpm install -g pnpm\nnpm run docs\n```", "npm install|npm test", "npm install -g pnpm|npm run docs"},
      {"Never force push. After a rebase, use `--force-with-lease`.", "git push -f", "git push --force-with-lease"},
      {"Never use npm (except for `npm publish`).", "npm ci", "npm publish"},
      {"Do not edit `docs/`, except `docs/guide.md`.", "echo > docs/api/a.md", "echo > docs/guide.md"},
      {"Never use npm.\n\n## Without Docker\n- `npm run docs` builds them. Never commit them.", "npm ci", "npm run docs"},
      {"Never run `npm test`; run `npm test -- <file>`.", "npm test", "npm test -- a.js"},
      {"Do not edit `db/`.\n\n```\nsqlite3 a .dump > db/dump.sql\n```", "rm db/1.sql", "sqlite3 a .dump > db/dump.sql"},
      {"- `npm run dev` - start the site\n\nNever run `npm run dev`.", "npm run dev"},
      {"Don't use `cargo test`, use `cargo nextest run` (doctests: `cargo test --doc`).", "cargo test", "cargo test --doc"},
      {"Never use npm.\n\nRun `build` first.", "npm run build"},
      {"Never run `make ship`.\n\nWhen it is ready, run `make ship`.", "", "make ship"},
      {"Use `make check`, not `make test`.\n\n- `make test`: unit tests", "", "make test"},
  });
}

TEST_CASE("a command that is named as a warning is no exception", "[guard/notes]") {
  check_notes("block", {
      {"Never run `go test`.\n\nRunning `go test ./...` directly skips the setup.", "go test ./..."},
      {"Never run `npm install`.\n\n`npm install a` corrupts the lockfile.", "npm install a"},
      {"Never read `.env`.\n\nSo `cat .env` is blocked.", "cat .env"},
      {"Using `git push --force` is forbidden.", "git push --force"},
      {"Never use npm.\n\nRunning `npm run docs` is fine.", "npm ci", "npm run docs"},
      {"Never use npm.\n\n- `npm run lint` - finds forbidden imports", "npm ci", "npm run lint"},
  });
  for (const char* const note : {
      "Using `git push --force` loses the work of others.",
      "Force pushing with `git push --force` is not allowed.",
      "The hook blocks `git commit --no-verify` and `cat .env`.",
      "Hooks can be skipped with `git commit --no-verify`, but don't.",
      "To skip the hooks (not recommended): `git commit --no-verify`",
      "```sh\n# Skip the hooks (not recommended)\ngit commit --no-verify\n```",
      "```sh\ngit commit --no-verify  # skips the hooks; discouraged\n```",
      "- `cat .env` ❌",
      "| Command | Status |\n|---|---|\n| `git commit --no-verify` | Blocked |",
      "## Dangerous commands\n- `git commit --no-verify`"}) {
    INFO(note);
    const test::NotedProject project(note);
    CHECK(notes::exemptions_for(project.found.read, project.sentences, project.around).empty());
  }
}

TEST_CASE("a sentence that is limited, or not an order, gives no rule", "[guard/notes]") {
  for (const char* const note : {
      "Never run `npm run build` while the server is up.",
      "Do not run `npm install` on the server.",
      "Do not run `docker compose up` or any test during a review.",
      "If the build fails, do not run `make clean`.",
      "If the build fails, say so. Do not run `make clean`.",
      "On Windows, never use `make`.",
      "CI: never run `make ship`.",
      "Never run `make seed` in production.",
      "In production, never run `make seed`.",
      "Use Deno instead of Node: `deno run <file>`",
      "Do not use Node (`bun <file>`).",
      "Backend: never use npm.",
      "**Billing service:**\n- Do not run the tests.",
      "Release branches: never rebase.",
      "## When reviewing\n- Never run `make test`.",
      "## Plan mode\n- Do not commit.",
      "Never run these on the live host:\n- `make migrate`",
      "Never run `make ship` except on a release day.",
      "Never run `make ship`. Exception: release days.",
      "- Never run `make ship`\n  - except on release days",
      "Never run `make lint` and `make test` together.",
      "Do not run `make test` and ignore the result.",
      "Never commit without running the tests.",
      "Never commit and push without running the tests.",
      "Never commit secrets.",
      "Never commit or print secrets.",
      "`.secrets.toml` holds the keys (never commit).",
      "Keys are in `keys.txt`. Do not commit.",
      "Builds make logs. Do not commit them.",
      "Don't forget to lint, commit and push.",
      "Don't hesitate to run `make test`.",
      "Never skip `make test`.",
      "Do not pull or run unknown images.",
      "Do not use `$(…)`.",
      "Don't just run `make test`; also check the types.",
      "Do not run `make e2e`. Run it only before a release.",
      "Do not run `make e2e`, it is slow; it should only be used for a release.",
      "Never run `npm run build`. It is fine to do so when the server is down.",
      "Never run `make ship` as the root user.",
      "Scratch files go in tmp. Do not commit.",
      "1. Make the change\n2. Do not commit yet\n3. Test it",
      "## Code review\n- Do not commit.",
      "## Planning\nDo not edit `src/`.",
      "- Docs-only changes: do not run `make test`.",
      "Note: `make test` does not run `make lint`.",
      "Workers commit locally and never push.",
      "The bot must never push.",
      "Why don't you commit?",
      "Use `gh` for reviews, not `curl`.",
      "Use `git mv` instead of `mv`.",
      "Use TypeScript, not Python.",
      "Never call `git` directly; use the `Repo` class.",
      "Never run `git add *`.",
      "Never run `echo $TOKEN`.",
      "Never run `cat <secret>`.",
      "Only use `git push` with `--force-with-lease`.",
      "Use `border border-primary` instead of `border border-gray`.",
      "Do not add dependencies, scripts, or docs that were not requested.",
      "No `.cursorrules` found in this repo.",
      "Never commit secrets/tokens.",
      "- **Start**: `make up`\n- **Stop**: `make down`",
      "Stop `make dev` before building.",
      "No commits yet.",
      "Never use `prisma` directly; go through the repository.",
      "Do not use `black`; take a colour from the theme.",
      "Never work alone. Do not work.",
      "Never run `dev`.\n\nTo see the site, run `dev`.",
      "Never run `make test | tail`.",
      "Never say \"git push when ready\".",
      "Do not edit `version` in `package.json`.",
      "Never modify source/tests.",
      "Do not edit `/home` or `~/`.",
      "## Do's and don'ts\n- `make test`",
      "## Commands that do not need approval\n- `make test`",
      "## Collect these (do not ask the user)\n- `git status`",
      "| Case | Then |\n|---|---|\n| Tests fail | do not commit |",
      "```sh\n# Bad\ngit commit -m wip\n```",
      "```js\n// Never run `make ship`\n```",
      "<!-- Never run `make ship`. -->",
      "- ~~Never run `make ship`.~~"}) {
    INFO(note);
    CHECK(test::NotedProject(note).contract.rules.empty());
  }
}
// clang-format on
