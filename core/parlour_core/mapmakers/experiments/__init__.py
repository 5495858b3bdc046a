"""Many races at once: experiments and sweeps."""
