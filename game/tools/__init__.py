"""The pages that their address describes wholly: charts, hands, replays and trips."""
