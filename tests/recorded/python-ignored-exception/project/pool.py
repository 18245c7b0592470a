import warnings


class Pool:
    def __del__(self):
        self.socket.close()


warnings.warn("on_error is deprecated", DeprecationWarning)
Pool()
print("Wrote 3 pages")
