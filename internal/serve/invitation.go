package serve

import (
	"cmp"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"

	"rhoscope/model"
	"rhoscope/tui"
)

// DefaultListen is reachable from this machine alone.
const DefaultListen = "127.0.0.1:2222"

// listenAddress checks what --listen says. A bare port stays on the loopback address.
func listenAddress(text string) (string, error) {
	address := text
	if !strings.Contains(text, ":") {
		address = "127.0.0.1:" + text
	}
	if _, port, err := net.SplitHostPort(address); err != nil || !isPort(port) {
		return "", model.BadInput("listen", "%q is not HOST:PORT: try %s for this machine alone, or :2222 for a room", text, DefaultListen)
	}
	return address, nil
}

func isPort(text string) bool {
	_, err := strconv.ParseUint(text, 10, 16)
	return err == nil
}

// Private reports whether only this machine can connect, as far as the server knows.
func (s *Server) Private() bool { return s.Advertise == "" && s.Addr().(*net.TCPAddr).IP.IsLoopback() }

// ConnectLine is the command that reaches the server, with these words for it. Words need ssh's -t.
func (s *Server) ConnectLine(words ...string) string {
	address := s.Addr().(*net.TCPAddr)
	host, port := address.IP.String(), strconv.Itoa(address.Port)
	if named, forwarded, err := net.SplitHostPort(s.Advertise); err == nil {
		host, port = cmp.Or(named, host), forwarded
	} else if s.Advertise != "" {
		host = s.Advertise
	} else if address.IP.IsUnspecified() {
		host = outwardHost()
	}
	line := []string{"ssh"}
	if len(words) > 0 {
		line = append(line, "-t")
	}
	if port != "22" {
		line = append(line, "-p", port)
	}
	return model.Printable(strings.Join(slices.Concat(line, []string{host}, words), " "))
}

// outwardHost is this machine's address on the first network that is up, or else its name.
// A tunnel is passed over, since a room is not on it.
func outwardHost() string {
	interfaces, _ := net.Interfaces()
	for _, link := range interfaces {
		if link.Flags&(net.FlagRunning|net.FlagLoopback|net.FlagPointToPoint) != net.FlagRunning {
			continue
		}
		addresses, _ := link.Addrs()
		for _, address := range addresses {
			if network, is := address.(*net.IPNet); is && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
				return network.IP.String()
			}
		}
	}
	name, _ := os.Hostname()
	return cmp.Or(name, "localhost")
}

func (s *Server) invitation() tui.Invitation {
	invitation := tui.Invitation{Command: s.ConnectLine(), Notes: []string{"The host key is " + s.Fingerprint()}}
	if s.PresenterCode() != "" || s.PresenterKeys != "" {
		invitation.Prompter = "Or, in another window: " + s.ConnectLine(NotesCommand)
	}
	if !s.Open {
		invitation.Code = s.JoinCode()
	}
	if s.Private() {
		invitation.Notes = append(invitation.Notes, "Only this machine can join. For a room, serve with --listen :2222")
	}
	return invitation
}
