"""What every part uses: settings, tables, files, hashes and statistics."""
