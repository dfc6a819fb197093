"""Tests of oil."""
