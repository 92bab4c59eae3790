"""Finds where statedef differs from M.U.G.E.N. tests/conformance/README.md describes the loop."""
