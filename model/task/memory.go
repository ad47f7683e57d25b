package task

import (
	"context"
	"errors"
	"fmt"
)

// ErrShortOfMemory ends a job for which a shared scheduler has no room. It is never cached.
var ErrShortOfMemory = errors.New("the server is short of memory")

// usage is the memory of running jobs and of results that are held.
type usage struct {
	bytes   int
	running int // the jobs with Needs, which will give memory back
}

// charge changes the client's usage and the scheduler's. The lock is held.
func (c *Client) charge(bytes, running int) {
	s := c.scheduler
	c.usage = usage{c.bytes + bytes, c.running + running}
	s.usage = usage{s.bytes + bytes, s.running + running}
	if bytes < 0 && s.freed != nil {
		close(s.freed)
		s.freed = nil
	}
}

// reserve waits until a job fits both the client's share and the budget, and fails if no running
// job stands in its way.
func (c *Client) reserve(ctx context.Context, needs int) error {
	for needs > 0 {
		freed, err := c.tryToReserve(needs)
		if freed == nil {
			return err
		}
		select {
		case <-freed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// tryToReserve returns a channel to wait on before trying again, or nil and the outcome.
func (c *Client) tryToReserve(needs int) (<-chan struct{}, error) {
	s := c.scheduler
	s.mu.Lock()
	defer s.mu.Unlock()
	inShare, inBudget := needs <= s.share-c.bytes, needs <= s.budget-s.bytes
	switch {
	case inShare && inBudget:
		c.charge(needs, 1)
		return nil, nil
	case needs > s.share || !inShare && c.running == 0:
		return nil, fmt.Errorf("%w: this needs about %d MB, and one client may have %d; ask for a smaller problem",
			ErrShortOfMemory, (c.bytes+needs)/1e6+1, s.share/1e6)
	case s.running == 0:
		return nil, fmt.Errorf("%w: ask for a smaller problem, or try again later", ErrShortOfMemory)
	}
	if s.freed == nil {
		s.freed = make(chan struct{})
	}
	return s.freed, nil
}

func (c *Client) unreserve(needs int) {
	if needs > 0 {
		c.scheduler.mu.Lock()
		defer c.scheduler.mu.Unlock()
		c.charge(-needs, -1)
	}
}
