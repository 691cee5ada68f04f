"""The pocket: the table's own pages, run by Pyodide on the phone, with no server."""
