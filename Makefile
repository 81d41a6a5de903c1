PYTHON ?= python3
# Where uv is missing it goes into .tools, which needs no root.
UV := $(or $(shell command -v uv 2>/dev/null),.tools/bin/uv)
UV_IF_MISSING := $(filter .tools/bin/uv,$(UV))
NODE_IF_MISSING := $(if $(shell command -v npm 2>/dev/null),,--group node)
# Compiled here, or each notebook's kernel may compile NumPy and pandas afresh.
INSTALL := "$(UV)" pip install --quiet --python .venv --compile-bytecode \
	--constraints requirements.txt --editable ".[course]"
RUN := PATH="$(CURDIR)/.venv/bin:$$PATH"
# The workers fill the cores, so BLAS threads would only wait for each other.
# They share the tests' bytecode, even on a machine that is set to write none.
PYTEST := $(RUN) OMP_NUM_THREADS=1 PYTHONDONTWRITEBYTECODE= \
	pytest --nbval -n auto --maxprocesses 4 --dist loadgroup

.PHONY: book site serve test check chapter refresh lab pdf figures bench accuracy lint setup pins clean

book: setup
	$(RUN) python -m booktools.build

# For the targets that read the site.
site: setup
	$(RUN) python -m booktools.build --if-changed

serve: site
	$(RUN) python -m booktools.serve $(if $(PORT),--port "$(PORT)")

test: site
	$(PYTEST)

check: setup
	$(if $(CHAPTER),,$(error Name a chapter by its key, as in: make check CHAPTER=ols))
	$(RUN) python -m booktools.preview "$(CHAPTER)"
	BOOK_HTML="$(CURDIR)/_build/preview/html" $(PYTEST) --chapter "$(CHAPTER)"

chapter: setup
	$(if $(KEY),,$(error Give the new chapter a key, as in: make chapter KEY=splines))
	$(RUN) python -m booktools.new_chapter -- "$$KEY"

refresh: setup
	$(RUN) python -m booktools.refresh

lab: setup
	$(INSTALL) --group lab
	$(RUN) python -m booktools.lab

pdf: site
	$(RUN) python -m booktools.pdf

figures: setup
	$(RUN) python -m booktools.paper_figures

bench: site
	$(INSTALL) --group bench
	$(RUN) python -m benchmarks.speed
	$(RUN) python -m benchmarks.live_figures
	$(RUN) python -m benchmarks.verdicts
	$(RUN) python -m benchmarks.studies
	$(RUN) python -m benchmarks.workbench
	$(RUN) python -m benchmarks.grading

accuracy: setup
	$(INSTALL) --group bench
	$(RUN) python -m benchmarks.accuracy "$(NIST)"

lint: setup
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy

setup: .venv/.complete

.venv/.complete: pyproject.toml requirements.txt | $(UV_IF_MISSING)
	"$(UV)" venv --quiet --allow-existing --python "$(PYTHON)" .venv
	$(INSTALL) --group book --group pdf --group test --group lint $(NODE_IF_MISSING)
	@touch $@

# Keeps the versions that still fit pyproject.toml. UPGRADE=1 takes the newest.
pins: | $(UV_IF_MISSING)
	"$(UV)" pip compile --quiet --universal --python-version 3.11 --generate-hashes \
		--no-annotate --custom-compile-command "make pins" \
		$(if $(UPGRADE),--upgrade) --all-extras pyproject.toml \
		$(foreach group,book node pdf test lint lab bench,--group $(group)) \
		--output-file requirements.txt

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/python -m pip install --quiet uv

# Leaves my-work alone.
clean:
	rm -rf _build
