"""Decides what runs, holds side effects for approval, and writes every reply."""
