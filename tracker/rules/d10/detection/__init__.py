"""Who can see whom: concealment, cloaks, recon and reports."""
