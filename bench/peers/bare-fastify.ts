// The least that can serve a stored report: one route, one findOne. It prints its address.
import Fastify from "fastify";
import { MongoClient } from "mongodb";

const scans = new MongoClient(process.argv[2] ?? "").db().collection<{ _id: string }>("scans");
const app = Fastify();
app.get<{ Params: { id: string } }>("/api/v1/scans/:id", ({ params }) => scans.findOne({ _id: params.id }));
console.log(await app.listen({ host: "127.0.0.1", port: 0 }));
