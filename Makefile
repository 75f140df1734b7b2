PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)

.PHONY: all setup test lint pdf serve lock

all: setup
	"$(BIN)/regcourse" build --out _build
	test ! _toc.yml -nt _build/demo-class/class.toml || rm -rf _build/demo-class
	test -d _build/demo-class || "$(BIN)/regcourse" demo _build/demo-class
	@echo
	@echo "Book:               _build/html (read it with: make serve)"
	@echo "Student notebooks:  _build/homework"
	@echo "Solution notebooks: _build/solutions (staff only)"
	@echo "Lectures:           _build/slides (staff only: open index.html)"
	@echo "Simulated class:    _build/demo-class (graded: see feedback/ and reports/)"

setup: .venv/installed

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Python 3.11 or newer is needed: run make PYTHON=/path/to/python3.11"; exit 1; }
	test -x "$(BIN)/python" || $(PYTHON) -m venv .venv
	test -x "$(BIN)/uv" || "$(BIN)/python" -m pip install --quiet --constraint requirements.txt uv
	"$(BIN)/uv" pip install --quiet --compile-bytecode --python "$(BIN)/python" -r requirements.txt -e .
	"$(BIN)/python" -m compileall -q autograder regcourse regmetrics
	touch $@

test: setup
	"$(BIN)/pytest" -n 2 $(if $(CI),,-m "not slow")

lint: setup
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/lint-imports" --no-cache --no-logo

pdf: setup
	"$(BIN)/regcourse" build --pdf --out _build

serve:
	$(PYTHON) -m http.server 8000 --bind 127.0.0.1 --directory _build/html

lock:
	"$(BIN)/uv" pip compile --quiet --universal --python-version 3.11 --extra dev \
		--no-header --no-annotate pyproject.toml -o requirements.txt
