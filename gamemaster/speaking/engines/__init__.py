"""The synthesisers. They are imported only in the child process, by `speaking.worker`."""
